#include "views/sidebar/sidebar.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

namespace pigscope {

Sidebar::Sidebar(QWidget* problems, QWidget* passes, QWidget* details, QWidget* parent)
    : QWidget(parent), m_layers(new QStackedWidget), m_lists(new QWidget),
      m_switch(segmentBar({"Problems", "Passes"})), m_stack(new QStackedWidget), m_details(details) {
    setObjectName("sidebar");
    setMinimumWidth(250);
    m_switch->setObjectName("lists");
    m_switch->setAccessibleName("Problems or passes");
    m_switch->setExpanding(true);
    m_stack->addWidget(problems);
    m_stack->addWidget(passes);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(10, 0, 10, 0);
    head->addWidget(m_switch);
    auto* lists = new QVBoxLayout(m_lists);
    lists->setContentsMargins(0, 8, 0, 0);
    lists->setSpacing(5);
    lists->addLayout(head);
    lists->addWidget(m_stack, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    m_layers->addWidget(m_lists);
    column->addWidget(m_layers, 5);
    column->addWidget(details, 4);
    m_layers->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    details->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    details->hide();
    showList(List::Passes);
    connect(m_switch, &QTabBar::currentChanged, this,
            [this](int index) { chooseList(static_cast<List>(index)); });
    // After a click the arrow keys step, and do not go back to the other list.
    m_switch->setFocusPolicy(Qt::TabFocus);
    connect(m_switch, &QTabBar::tabBarClicked, this, [this] { setFocus(); });
}

Sidebar::List Sidebar::list() const {
    return static_cast<List>(m_stack->currentIndex());
}

void Sidebar::showList(List list) {
    if (list == this->list())
        return;
    const bool hadFocus = m_stack->isAncestorOf(window()->focusWidget());
    const QSignalBlocker quiet(m_switch);
    m_switch->setCurrentIndex(static_cast<int>(list));
    m_stack->setCurrentIndex(static_cast<int>(list));
    showTop();
    if (hadFocus)
        setFocus();
    emit listChanged();
}

void Sidebar::setProblemCount(std::optional<qsizetype> count) {
    m_switch->setTabText(static_cast<int>(List::Problems), count ? phrase("Problems  %1", *count) : "Problems");
}

void Sidebar::chooseList(List list) {
    showList(list);
    emit listChosen();
}

void Sidebar::setDetailsShown(bool areShown) {
    m_details->setVisible(areShown);
}

void Sidebar::setLesson(QWidget* lesson) {
    QPushButton* back = linkButton("‹ Back to the lesson", "backToLesson");
    connect(back, &QPushButton::clicked, this, [this, lesson] {
        cover(lesson);
        setFocus();
    });
    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 0, 10, 0);
    row->addWidget(back, 0, Qt::AlignLeft);
    static_cast<QBoxLayout*>(m_lists->layout())->insertLayout(0, row);
    cover(lesson);
}

void Sidebar::cover(QWidget* panel) {
    if (m_layers->indexOf(panel) < 0)
        m_layers->addWidget(panel);
    showTop();
    emit listChanged();
}

void Sidebar::uncover(QWidget* panel) {
    const bool hadFocus = panel->isAncestorOf(window()->focusWidget());
    m_layers->removeWidget(panel);
    showTop();
    if (hadFocus)
        setFocus();
    emit listChanged();
}

void Sidebar::showTop() {
    m_layers->setCurrentIndex(m_layers->count() - 1);
    setFocusProxy(m_layers->count() > 1 ? m_layers->currentWidget() : m_stack->currentWidget());
}

} // namespace pigscope
