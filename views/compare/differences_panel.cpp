#include "views/compare/differences_panel.h"

#include "core/base/wording.h"
#include "views/panels/card.h"
#include "views/sidebar/charts.h"
#include "views/sidebar/open_card.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace pigscope {

class DifferencesPanel::DifferenceCard : public OpenCard {
public:
    explicit DifferenceCard(DifferencesPanel& panel) : m_panel(panel), m_body(addSection()) {
        setObjectName("difference");
    }

    void setRow(const DifferenceRow& listed) {
        constexpr qsizetype mostParts = 40;
        QVBoxLayout* column = renew(m_body);
        column->setSpacing(listed.figures.isEmpty() ? 3 : 8);
        setHeading(listed.row.tone, listed.row.sign, listed.row.title, listed.context);
        QStringList unchanged;
        for (const Saving& figure : listed.figures) {
            if (figure.before == figure.after)
                unchanged << phrase("%1: %2 in both", figure.name, quantityText(figure.before));
            else
                column->addWidget(changeBars(figure.name, figure.before, figure.after));
        }
        if (!unchanged.isEmpty())
            column->addWidget(paragraphLabel(unchanged.join(" · "), TextRole::Muted));
        for (const DifferenceRow::Part& part : listed.parts.mid(0, mostParts))
            column->addWidget(widgetFor(part));
        if (listed.parts.size() > mostParts)
            column->addWidget(paragraphLabel("The picture shows the others.", TextRole::Muted));
        m_body->setVisible(column->count() > 0);
    }

private:
    QWidget* widgetFor(const DifferenceRow::Part& part) {
        if (part.tone == Tone::Plain && part.evidence.isEmpty())
            return cardText(part.text);
        auto* card = new Card(part.tone, part.text, {}, Card::Look::Line);
        card->setAccessibleDescription(part.tone == Tone::Plain   ? "changed"
                                       : part.tone == Tone::Added ? "added"
                                                                  : "removed");
        if (!part.evidence.isEmpty())
            connect(card, &Card::clicked, this,
                    [this, evidence = part.evidence] { emit m_panel.pointedAt(evidence); });
        return card;
    }

    DifferencesPanel& m_panel;
    QWidget* m_body;
};

DifferencesPanel::DifferencesPanel(QWidget* parent)
    : QWidget(parent), m_card(new DifferenceCard(*this)), m_list(new OpeningList(m_card)) {
    m_list->setObjectName("differences");
    m_list->setAccessibleName("Differences");
    setFocusProxy(m_list);

    auto* head = new QHBoxLayout;
    head->setContentsMargins(20, 0, 10, 0);
    head->addWidget(plainLabel("Differences", TextRole::Lead), 1);
    const auto offer = [&](const QString& text, const char* name, const QString& tip,
                           void (DifferencesPanel::*request)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(tip);
        button->setAutoDefault(true);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, request);
        head->addWidget(button);
    };
    offer("⇄ Swap", "swap", "Let the two files change sides (Ctrl+Shift+X)", &DifferencesPanel::swapRequested);
    offer("Close", "stopComparing", "Stop comparing (Esc)", &DifferencesPanel::stopRequested);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 0, 0);
    column->setSpacing(5);
    column->addLayout(head);
    column->addWidget(m_list, 1);

    connect(m_list, &OpeningList::chosen, this, [this](int row) {
        m_card->setRow(m_rows[row]);
        emit pointedAt(m_rows[row].evidence);
    });
}

void DifferencesPanel::setRows(const QList<DifferenceRow>& rows) {
    m_rows = rows;
    QList<ListRow> closed;
    std::ranges::transform(rows, std::back_inserter(closed), &DifferenceRow::row);
    m_list->setRows(closed);
    m_card->setRow(rows.first());
    m_list->open(0);
}

void DifferencesPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        emit stopRequested();
    else
        event->ignore();
}

} // namespace pigscope
