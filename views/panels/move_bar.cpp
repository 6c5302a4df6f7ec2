#include "views/panels/move_bar.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QToolButton>

namespace pigscope {

MoveBar::MoveBar(QWidget* parent)
    : QFrame(parent), m_buttons(new QButtonGroup(this)), m_caption(paragraphLabel({})),
      m_layout(new QHBoxLayout(this)), m_buttonRow(new QHBoxLayout) {
    setObjectName("moves");
    setProperty("strip", "bottom");
    setMinimumHeight(40);
    m_caption->setObjectName("caption");
    m_caption->setFont(sansFont(12));
    m_caption->setContentsMargins(8, 0, 0, 0);
    m_buttonRow->setSpacing(3);
    m_buttonRow->addStretch();
    m_layout->setContentsMargins(8, 3, 8, 3);
    m_layout->setSpacing(3);
    m_layout->addLayout(m_buttonRow);
    m_layout->addWidget(m_caption, 1);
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
        m_buttons->addButton(button, id);
        m_buttonRow->insertWidget(id, button);
    }
    for (QAbstractButton* button : m_buttons->buttons()) {
        const int id = m_buttons->id(button);
        button->setVisible(id <= moves.size());
        button->setText(id == 0 ? "Whole" : phrase("%1 %2", id, moves.value(id - 1).name));
        if (id == current.value_or(-1) + 1)
            button->setChecked(true);
    }
    m_caption->setText(current ? moves.value(*current).caption : "Step inside the rewrite, or press Play.");
    setTone(m_caption, current ? Tone::Plain : Tone::Unknown);
    setVisible(!moves.isEmpty());
    arrange();
}

void MoveBar::resizeEvent(QResizeEvent*) {
    arrange();
}

void MoveBar::arrange() {
    const bool hasRoom = width() - m_buttonRow->sizeHint().width() >= 260 * uiScale();
    m_layout->setDirection(hasRoom ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_caption->setVisible(hasRoom || m_buttons->checkedId() > 0);
}

} // namespace pigscope
