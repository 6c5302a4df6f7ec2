#include "views/sidebar/move_bar.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QToolButton>

namespace pigscope {

MoveBar::MoveBar(QWidget* parent)
    : QFrame(parent), m_buttons(new QButtonGroup(this)), m_caption(paragraphLabel({})),
      m_segments(segmentFrame()) {
    setObjectName("moves");
    m_caption->setObjectName("caption");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_segments);
    column->addWidget(m_caption);
    connect(m_buttons, &QButtonGroup::idClicked, this,
            [this](int id) { emit moveChosen(id == 0 ? std::nullopt : std::optional<qsizetype>(id - 1)); });
    hide();
}

void MoveBar::setMoves(const QList<Move>& moves, std::optional<qsizetype> current) {
    // The buttons are kept, so that the one with the keyboard's focus keeps it.
    for (auto id = static_cast<int>(m_buttons->buttons().size()); id <= moves.size(); ++id) {
        auto* button = new QToolButton;
        button->setObjectName(phrase("move%1", id));
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_buttons->addButton(button, id);
        m_segments->layout()->addWidget(button);
    }
    for (QAbstractButton* button : m_buttons->buttons()) {
        const int id = m_buttons->id(button);
        button->setVisible(id <= moves.size());
        button->setToolTip(
            plainToolTip(id == 0 ? "All moves of the rewrite at once" : moves.value(id - 1).caption));
        if (id == current.value_or(-1) + 1)
            button->setChecked(true);
    }
    m_caption->setText(moves.value(current.value_or(-1)).caption);
    m_caption->setVisible(current.has_value());
    setVisible(!moves.isEmpty());
    m_names = QStringList{"All moves"};
    for (const Move& move : moves)
        m_names << move.name;
    name();
}

void MoveBar::name() {
    constexpr int padding = 12;
    const QFontMetrics metrics(sansFont(qRound(12 * uiScale())));
    const bool hasRoom =
        metrics.horizontalAdvance(m_names.join(QString())) + padding * m_names.size() <= width();
    for (int id = 0; id < m_names.size(); ++id) {
        QAbstractButton* button = m_buttons->button(id);
        button->setText(hasRoom || id == 0 || button->isChecked() ? m_names[id] : toText(id));
        button->setAccessibleName(m_names[id]);
        static_cast<QBoxLayout*>(m_segments->layout())
            ->setStretch(id, metrics.horizontalAdvance(button->text()) + padding);
    }
}

} // namespace pigscope
