#include "views/panels/canvas_area.h"

#include "views/style/application_style.h"

#include <QApplication>
#include <QBoxLayout>
#include <QEvent>
#include <QStackedLayout>
#include <QTabBar>

namespace pigscope {

CanvasArea::CanvasArea(QWidget* picture, QWidget* parent)
    : QFrame(parent), m_stack(new QStackedLayout(this)), m_switch(segmentBar({"Plan", "Side by side"})) {
    setObjectName("canvas");
    setMinimumSize(300, 140);
    m_stack->addWidget(picture);
    m_switch->setParent(this);
    m_switch->setObjectName("canvasMode");
    m_switch->setAccessibleName("What the canvas shows");
    connect(m_switch, &QTabBar::currentChanged, this, [this](int index) {
        setMode(static_cast<Mode>(index));
        if (static_cast<Mode>(index) == Mode::Shuffle)
            m_stack->currentWidget()->setFocus();
    });
    follow();
}

void CanvasArea::setPlayer(QWidget* player) {
    m_stack->addWidget(player);
    m_switch->addTab("Shuffle");
}

void CanvasArea::setMode(Mode mode) {
    const bool wanted = m_wantsOnePlan;
    // With one plan there is no choice, so a click on it is no wish.
    if (mode != Mode::Shuffle && m_hasTwoPlans)
        m_wantsOnePlan = mode == Mode::Plan;
    showPage(mode == Mode::Shuffle ? 1 : 0);
    if (wanted != m_wantsOnePlan)
        emit wishChanged();
}

void CanvasArea::showPicture() {
    showPage(0);
}

void CanvasArea::showPage(int page) {
    const bool turns = page != m_stack->currentIndex();
    const bool hasKeys = isAncestorOf(QApplication::focusWidget());
    m_stack->setCurrentIndex(page);
    m_switch->setVisible(page == 0);
    follow();
    if (turns && hasKeys)
        (page == 0 ? m_switch : m_stack->currentWidget())->setFocus();
    if (turns)
        emit playerToggled(page == 1);
}

void CanvasArea::setHasTwoPlans(bool hasTwo) {
    m_hasTwoPlans = hasTwo;
    follow();
}

void CanvasArea::follow() {
    const QSignalBlocker quiet(m_switch);
    const auto sideBySide = static_cast<int>(Mode::SideBySide);
    m_switch->setTabEnabled(sideBySide, m_hasTwoPlans);
    m_switch->setTabToolTip(sideBySide, m_hasTwoPlans ? "" : "Nothing changes here, so there is one plan");
    const Mode mode = m_stack->currentIndex() == 1       ? Mode::Shuffle
                      : m_hasTwoPlans && !m_wantsOnePlan ? Mode::SideBySide
                                                         : Mode::Plan;
    m_switch->setCurrentIndex(static_cast<int>(mode));
    m_switch->raise();
}

void CanvasArea::resizeEvent(QResizeEvent*) {
    placeSwitch();
}

bool CanvasArea::event(QEvent* event) {
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::StyleChange)
        placeSwitch();
    return QFrame::event(event);
}

void CanvasArea::placeSwitch() {
    m_switch->resize(m_switch->sizeHint());
    m_switch->move((width() - m_switch->width()) / 2, 8);
    emit switchPlaced(m_switch->width());
}

} // namespace pigscope
