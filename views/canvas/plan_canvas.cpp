#include "views/canvas/plan_canvas.h"

#include "views/canvas/canvas_access.h"
#include "views/canvas/transition.h"
#include "views/style/application_style.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace pigscope {
namespace {

constexpr qreal keyPanPixels = 60;
/// Below this zoom the rows cannot be read.
constexpr qreal smallestDetailedScale = 0.58;

QPointF directionOf(int key) {
    switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

} // namespace

PlanCanvas::PlanCanvas(const CanvasState& state, Side side, QWidget* parent)
    : QWidget(parent), m_state(state), m_side(side) {
    installCanvasAccess();
    setObjectName(side == Side::Before ? "before" : "after");
    setAccessibleName(side == Side::Before ? "Plan before" : "Plan after");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 120);
}

QRectF PlanCanvas::rectOf(const Spot& spot) const {
    return m_state.viewport.toPane(size()).mapRect(pane().rectOf(spot));
}

std::optional<LinkedSpot> PlanCanvas::spotAt(QPointF position) const {
    const std::optional<Spot> spot = pane().spotAt(m_state.viewport.toPane(size()).inverted().map(position));
    return spot ? std::optional(LinkedSpot::in(pane(), *spot)) : std::nullopt;
}

QString PlanCanvas::tipAt(QPointF position) const {
    const QPointF point = m_state.viewport.toPane(size()).inverted().map(position);
    const std::optional<Spot> spot = pane().spotAt(point);
    if (!spot)
        return {};
    if (const Link* link = pane().linkOf(*spot))
        return link->label;
    const Box& box = *pane().boxOf(spot->stage);
    const auto row = std::ranges::find_if(box.rows, [&](const Row& each) { return each.rect.contains(point); });
    const bool isOnRow = row != box.rows.end() && m_state.viewport.scale >= smallestDetailedScale;
    return isOnRow ? row->tip : (box.spokenText() + '\n' + box.tip).trimmed();
}

bool PlanCanvas::isOnChevron(const Spot& spot, QPointF position) const {
    const QRectF row = rectOf(spot);
    return !spot.op.isEmpty() && row.contains(position) &&
           position.x() > row.right() - (metrics::chevronWidth + 2) * m_state.viewport.scale;
}

bool PlanCanvas::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::Resize: emit resized(); break;
    case QEvent::Leave: emit hovered(std::nullopt); break;
    case QEvent::FocusIn:
        m_showsFocus = static_cast<QFocusEvent*>(event)->reason() != Qt::MouseFocusReason;
        break;
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString tip = tipAt(help->pos());
        QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainToolTip(tip.left(600)), this);
        return true;
    }
    default: break;
    }
    return QWidget::event(event);
}

void PlanCanvas::paintEvent(QPaintEvent*) {
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    const std::optional<CanvasState::Departure>& old = m_state.departure;
    painter.setTransform(
        (old ? old->viewport.towards(m_state.viewport, old->progress) : m_state.viewport).toPane(size()));
    const QRectF visible = painter.transform().inverted().mapRect(QRectF(rect()));
    Emphasis emphasis = m_state.emphasis;
    if (m_state.lightsFirstOnly && m_side == Side::After)
        emphasis.lit.clear();
    emphasis.isFromAfar = painter.transform().m11() < smallestDetailedScale;
    // From afar the titles make way for each other, which takes one look at all of them.
    if (old && !emphasis.isFromAfar)
        paintTransition(painter, old->picture.panes[m_side], pane(), old->progress, theme, emphasis, visible);
    else
        paintPane(painter, pane(), theme, emphasis, visible);
    painter.resetTransform();
    paintOverflow(painter, theme);
    if (m_side == Side::After)
        painter.fillRect(0, 0, 1, height(), theme.rule);
    if (hasFocus() && m_showsFocus) {
        painter.setPen(QPen(theme.accent.ink, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect());
    }
}

/// The picture fades out where it goes on past the pane, so that a cut box reads as "there is more".
void PlanCanvas::paintOverflow(QPainter& painter, const Theme& theme) const {
    constexpr qreal depth = 22;
    const QRectF area = rect();
    const QRectF picture =
        m_state.viewport.toPane(size()).mapRect(QRectF({}, m_state.picture.size)).adjusted(6, 6, -6, -6);
    QColor clear = theme.canvas;
    clear.setAlpha(0);
    const auto fade = [&](bool overflows, QPointF corner, QPointF otherCorner, QPointF inwards) {
        QLinearGradient gradient(corner, corner + inwards * depth);
        gradient.setStops({{0, theme.canvas}, {1, clear}});
        if (overflows)
            painter.fillRect(QRectF(corner, otherCorner + inwards * depth).normalized(), gradient);
    };
    fade(picture.top() < area.top(), area.topLeft(), area.topRight(), {0, 1});
    fade(picture.left() < area.left(), area.topLeft(), area.bottomLeft(), {1, 0});
    fade(picture.bottom() > area.bottom(), area.bottomLeft(), area.bottomRight(), {0, -1});
    fade(picture.right() > area.right(), area.topRight(), area.bottomRight(), {-1, 0});
}

void PlanCanvas::mousePressEvent(QMouseEvent* event) {
    m_lastPosition = event->position();
    m_dragging = false;
}

void PlanCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        const std::optional<LinkedSpot> spot = spotAt(event->position());
        setCursor(spot && !pane().foldedAt(spot->spot).isEmpty() ? Qt::PointingHandCursor : Qt::ArrowCursor);
        emit hovered(spot);
        return;
    }
    const QPointF distance = event->position() - m_lastPosition;
    if (!m_dragging && distance.manhattanLength() < QApplication::startDragDistance())
        return;
    m_dragging = true;
    m_lastPosition = event->position();
    setCursor(Qt::ClosedHandCursor);
    emit moved(m_state.viewport.panned(distance));
}

void PlanCanvas::mouseReleaseEvent(QMouseEvent* event) {
    unsetCursor();
    if (std::exchange(m_dragging, false) || event->button() != Qt::LeftButton)
        return;
    const std::optional<LinkedSpot> spot = spotAt(event->position());
    m_hasUnfolded = spot && !pane().foldedAt(spot->spot).isEmpty();
    const bool toggles = spot && (m_hasUnfolded || isOnChevron(spot->spot, event->position()));
    if (!m_hasUnfolded)
        emit picked(spot);
    if (toggles)
        emit toggled(spot->spot);
}

void PlanCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const std::optional<LinkedSpot> spot = spotAt(event->position());
    if (spot && spot->spot.edgeTo.isEmpty() && !m_hasUnfolded && !isOnChevron(spot->spot, event->position()))
        emit toggled(spot->spot);
}

void PlanCanvas::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        const qreal factor = std::pow(1.0015, event->angleDelta().y());
        emit moved(m_state.viewport.zoomed(factor, event->position() - QRectF(rect()).center()));
        return;
    }
    const QPointF distance = event->pixelDelta().isNull() ? event->angleDelta() / 2 : event->pixelDelta();
    emit moved(m_state.viewport.panned(event->modifiers().testFlag(Qt::ShiftModifier) ? distance.transposed()
                                                                                      : distance));
}

void PlanCanvas::keyPressEvent(QKeyEvent* event) {
    const QPointF direction = directionOf(event->key());
    const std::optional<LinkedSpot> selected = m_state.emphasis.selected;
    const bool opens =
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space;
    if (!direction.isNull() && event->modifiers().testFlag(Qt::ShiftModifier))
        emit moved(m_state.viewport.panned(-direction * keyPanPixels));
    else if (!direction.isNull())
        moveSelection(direction);
    else if (event->modifiers() == Qt::NoModifier &&
             (event->key() == Qt::Key_PageDown || event->key() == Qt::Key_PageUp))
        walkStages(event->key() == Qt::Key_PageDown ? 1 : -1);
    else if (opens && selected && selected->spot.edgeTo.isEmpty())
        emit toggled(selected->spot);
    else if (event->key() == Qt::Key_Escape && selected)
        emit picked(std::nullopt);
    else
        QWidget::keyPressEvent(event);
}

void PlanCanvas::moveSelection(QPointF direction) {
    const std::optional<LinkedSpot>& selected = m_state.emphasis.selected;
    std::optional<Spot> next;
    if (selected && pane().boxOf(selected->spot.stage))
        next = pane().neighbourOf(selected->spot, direction);
    else if (!pane().boxes.isEmpty())
        next = Spot{pane().boxesInReadingOrder().first()->id, {}};
    if (next)
        goTo(*next);
}

void PlanCanvas::walkStages(qsizetype by) {
    const QList<const Box*> boxes = pane().boxesInReadingOrder();
    const std::optional<LinkedSpot>& selected = m_state.emphasis.selected;
    const qsizetype present = selected ? boxes.indexOf(pane().boxOf(selected->spot.stage)) : -1;
    if (const Box* next = boxes.value(present < 0 ? 0 : present + by))
        goTo({next->id});
}

void PlanCanvas::goTo(const Spot& spot) {
    emit picked(LinkedSpot::in(pane(), spot));
    emit moved(m_state.viewport.revealing(pane().rectOf(spot), size()));
}

} // namespace pigscope
