#include "app/workspace/arrangement.h"

#include "app/workspace/tool_bar.h"
#include "views/panels/banner.h"
#include "views/panels/canvas_area.h"
#include "views/panels/drawer.h"
#include "views/panels/option_chips.h"
#include "views/sidebar/sidebar.h"

#include <QBoxLayout>
#include <QEvent>
#include <QSplitter>
#include <cmath>

namespace pigscope {

namespace {

void stackIn(QWidget* holder, const QList<QWidget*>& parts, const QWidget* growing) {
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* part : parts)
        column->addWidget(part, part == growing ? 1 : 0);
}

QSplitter* splitterOf(Qt::Orientation orientation, QWidget* first, QWidget* second) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    return splitter;
}

} // namespace

Arrangement::Arrangement(const Panels& panels, PanelSizes* preferred)
    : m_panels(panels), m_sizes(preferred ? *preferred : m_ownSizes) {
    auto* centre = new QWidget;
    stackIn(centre, {panels.chips, panels.canvas}, panels.canvas);
    auto* side = new QWidget;
    stackIn(side, {panels.sidebar, panels.banner}, panels.sidebar);
    m_down = splitterOf(Qt::Vertical, centre, panels.texts);
    m_across = splitterOf(Qt::Horizontal, side, m_down);
    m_across->setStretchFactor(1, 1);
    stackIn(this, {panels.toolBar, m_across}, m_across);
    for (QWidget* sized : QList<QWidget*>{m_across, m_down, panels.chips})
        sized->installEventFilter(this);
    connect(m_across, &QSplitter::splitterMoved, this,
            [this](int width) { m_sizes.sidebarWidth = qRound(width / std::sqrt(uiScale())); });
    connect(m_down, &QSplitter::splitterMoved, this, &Arrangement::noteDraggedDrawer);
    connect(panels.texts, &Drawer::roomChanged, this, [this] {
        if (!m_roomBeforePlayer)
            m_sizes.isDrawerFolded = m_panels.texts->room() == Drawer::Room::Folded;
        fit();
    });
    connect(panels.canvas, &CanvasArea::playerToggled, this, [this](bool isShown) {
        const Drawer::Room room = m_panels.texts->room();
        const std::optional<Drawer::Room> before =
            std::exchange(m_roomBeforePlayer, isShown ? std::optional(room) : std::nullopt);
        // A drawer that the user has opened meanwhile stays open.
        m_panels.texts->setRoom(isShown                        ? Drawer::Room::Folded
                                : room == Drawer::Room::Folded ? before.value_or(room)
                                                               : room);
    });
}

void Arrangement::follow() {
    if (!m_roomBeforePlayer && m_sizes.isDrawerFolded != (m_panels.texts->room() == Drawer::Room::Folded))
        m_panels.texts->toggle(Drawer::Room::Folded);
    fit();
}

bool Arrangement::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::ShowToParent ||
        event->type() == QEvent::HideToParent)
        fit();
    return false;
}

void Arrangement::fit() {
    const int sidebar = qRound(m_sizes.sidebarWidth * std::sqrt(uiScale()));
    m_across->setSizes({sidebar, std::max(m_across->width() - sidebar - 1, 1)});
    const Drawer::Room room = m_panels.texts->room();
    const int drawer = room == Drawer::Room::Folded ? m_panels.texts->foldedHeight()
                       : room == Drawer::Room::Tall ? window()->height() / 2
                                                    : usualDrawerHeight();
    m_down->setSizes({std::max(m_down->height() - drawer - 1, 1), drawer});
}

/// As much as leaves the canvas half of the window, and never too little to read a few lines.
int Arrangement::usualDrawerHeight() const {
    if (m_sizes.drawerHeight > 0)
        return m_sizes.drawerHeight;
    const int canvas = window()->width() * window()->height() / 2 / std::max(m_down->width(), 1) + 2;
    const int least = qRound((&m_sizes == &m_ownSizes ? 190 : 90) * uiScale());
    const int chips = m_panels.chips->isHidden() ? 0 : m_panels.chips->heightForWidth(m_down->width());
    return std::max(std::min(m_down->height() - chips - canvas, m_down->height() * 3 / 10), least);
}

void Arrangement::noteDraggedDrawer() {
    const int height = m_down->sizes().constLast();
    const bool isFolded = height < m_panels.texts->foldedHeight() + 20;
    if (!isFolded)
        m_sizes.drawerHeight = height;
    m_panels.texts->setRoom(isFolded ? Drawer::Room::Folded : Drawer::Room::Usual);
}

} // namespace pigscope
