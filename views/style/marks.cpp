#include "views/style/marks.h"

#include <QPainter>
#include <QPainterPath>

namespace pigscope {
namespace {

QPainterPath strokesThrough(std::initializer_list<QList<QPointF>> strokes) {
    QPainterPath path;
    for (const QList<QPointF>& points : strokes)
        path.addPolygon(points);
    return path;
}

QPainterPath markPath(Tone tone) {
    switch (tone) {
    case Tone::Plain: return {};
    case Tone::Added: return strokesThrough({{{-3.5, 0}, {3.5, 0}}, {{0, -3.5}, {0, 3.5}}});
    case Tone::Removed: return strokesThrough({{{-3.5, 0}, {3.5, 0}}});
    case Tone::Blocking: return strokesThrough({{{-3.2, -3.2}, {3.2, 3.2}}, {{-3.2, 3.2}, {3.2, -3.2}}});
    case Tone::Error: return strokesThrough({{{0, -4}, {0, 1.2}}, {{0, 4.2}, {0, 4.3}}});
    case Tone::Holds: return strokesThrough({{{-4, 0.4}, {-1.3, 3.2}, {4, -3.2}}});
    case Tone::NotApplicable: return strokesThrough({{{-2.5, 0}, {2.5, 0}}});
    case Tone::Unknown: {
        QPainterPath hook = strokesThrough({{{0, 4.4}, {0, 4.5}}});
        hook.moveTo(-2.6, -2.4);
        hook.cubicTo(-2.4, -5.4, 2.8, -5.4, 2.7, -2.3);
        hook.cubicTo(2.6, -0.4, 0, -0.6, 0, 1.5);
        return hook;
    }
    }
    Q_UNREACHABLE();
}

void stroke(QPainter& painter, const QPainterPath& path, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawPath(path);
    painter.restore();
}

} // namespace

Tone toneOf(Status status) {
    switch (status) {
    case Status::Pass: return Tone::Holds;
    case Status::Fail: return Tone::Blocking;
    case Status::Unknown: return Tone::Unknown;
    case Status::NotApplicable: return Tone::NotApplicable;
    }
    Q_UNREACHABLE();
}

Tone toneOf(const Finding& finding) {
    return toneOf(finding.status);
}

Tone toneOf(const Decision& decision) {
    if (!decision.candidate)
        return Tone::NotApplicable;
    if (decision.outcome == Outcome::Blocked || decision.outcome == Outcome::Forced)
        return Tone::Blocking;
    return decision.assumed && !decision.reconstructed ? Tone::Unknown : Tone::Holds;
}

void paintMark(QPainter& painter, Tone tone, QPointF centre, const QColor& colour) {
    if (tone != Tone::Plain)
        stroke(painter, markPath(tone).translated(centre), colour);
}

void paintBadge(QPainter& painter, Tone tone, QPointF centre, const Theme& theme) {
    const bool isNote = tone != Tone::Blocking && tone != Tone::Error;
    const QColor ink = isNote ? theme.accent.ink : theme.coloursOf(tone).ink;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.setPen(QPen(ink, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(ink);
    if (tone == Tone::Blocking)
        painter.drawPolygon(QPolygonF({{0, -6}, {6.6, 5.5}, {-6.6, 5.5}}));
    else
        painter.drawEllipse(QPointF(), 6, 6);
    // An i is an exclamation mark on its head.
    const QTransform place =
        QTransform::fromTranslate(0, tone == Tone::Blocking ? 0.8 : 0).scale(1, isNote ? -0.75 : 0.7);
    stroke(painter, place.map(markPath(Tone::Error)), theme.panel);
    painter.restore();
}

void paintTilde(QPainter& painter, QPointF centre, const QColor& colour) {
    QPainterPath wave({-4.5, 1.2});
    wave.cubicTo(-2, -5.5, 2, 5.5, 4.5, -1.2);
    stroke(painter, wave.translated(centre), colour);
}

void paintChevron(QPainter& painter, Qt::ArrowType direction, QPointF centre, const QColor& colour) {
    const qreal degrees = direction == Qt::DownArrow   ? 90
                          : direction == Qt::LeftArrow ? 180
                          : direction == Qt::UpArrow   ? 270
                                                       : 0;
    const QTransform place = QTransform::fromTranslate(centre.x(), centre.y()).rotate(degrees);
    stroke(painter, place.map(strokesThrough({{{-1.8, -3.6}, {1.8, 0}, {-1.8, 3.6}}})), colour);
}

} // namespace pigscope
