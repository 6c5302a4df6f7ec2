#include "views/sidebar/problems_panel.h"

#include "views/panels/banner.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace pigscope {

ProblemsPanel::ProblemsPanel(QWidget* parent)
    : QWidget(parent), m_card(new ProblemCard), m_list(new OpeningList(m_card)),
      m_empty(paragraphLabel({}, TextRole::Lead)), m_foot(new QFrame),
      m_footnote(paragraphLabel({}, TextRole::Muted)), m_offer(linkButton({}, "measure")) {
    m_list->setObjectName("problems");
    m_list->setAccessibleName("Problems");
    m_empty->setObjectName("noProblems");
    m_empty->setAlignment(Qt::AlignCenter);
    m_empty->setContentsMargins(24, 48, 24, 0);
    m_footnote->setObjectName("problemsFootnote");
    m_offer->setProperty("fold", true);
    setFocusProxy(m_list);
    m_foot->setProperty("strip", "foot");
    auto* foot = new QVBoxLayout(m_foot);
    foot->setContentsMargins(20, 8, 12, 7);
    foot->setSpacing(3);
    foot->addWidget(m_footnote);
    foot->addWidget(m_offer);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_empty);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_foot);
    setFootnote({});
    connect(m_offer, &QPushButton::clicked, this, &ProblemsPanel::runRequested);
    connect(m_list, &OpeningList::chosen, this, [this](int row) {
        open(row);
        emit chosen();
    });
}

void ProblemsPanel::setProblems(const QList<Problem>& problems, const QString& whenEmpty) {
    m_problems = problems;
    QList<ListRow> rows;
    std::ranges::transform(problems, std::back_inserter(rows), rowFor);
    if (isAncestorOf(window()->focusWidget()))
        m_list->setFocus();
    m_list->setRows(rows);
    open(-1);
    m_empty->setText(whenEmpty);
    m_empty->setVisible(problems.isEmpty());
    emit problemsChanged();
}

void ProblemsPanel::setFootnote(const QString& text, const QString& offer) {
    m_footnote->setText(inWindowWords(text));
    m_foot->setVisible(!text.isEmpty());
    m_offer->setText(offer + " ›");
    m_offer->setVisible(!offer.isEmpty());
}

void ProblemsPanel::setStale() {
    if (m_card->isAncestorOf(window()->focusWidget()))
        m_list->setFocus();
    m_card->setEnabled(false);
}

void ProblemsPanel::open(qsizetype index) {
    if (std::exchange(m_inCard, index) != index && index >= 0)
        m_card->setProblem(m_problems[index]);
    if (index < 0)
        m_card->setEnabled(true);
    m_list->open(static_cast<int>(index));
}

} // namespace pigscope
