#include "views/shuffle/keyframe.h"

#include "views/style/theme.h"

#include <QHash>
#include <QPainter>
#include <QPainterPath>
#include <QSet>

#include <cmath>

namespace pigscope {
namespace {

constexpr int inputInks = 4;

qreal smoothStep(qreal time) {
    return time * time * (3 - 2 * time);
}

/// The first two are those of the arrows in a plan's picture. Green, amber and red have meanings, so the third
/// and the fourth are colours that the theme lacks.
ToneColours coloursOfInput(int input, const Theme& theme) {
    const bool isDark = theme.panel.lightness() < 128;
    switch (input) {
    case 0: return theme.accent;
    case 1: return theme.violet;
    case 2: return isDark ? ToneColours{0x5fd4e0, 0x16363c} : ToneColours{0x0b7285, 0xdff4f7};
    default: return isDark ? ToneColours{0xf59ad0, 0x402438} : ToneColours{0xb02a80, 0xfce8f4};
    }
}

QRectF rectBetween(const QRectF& from, const QRectF& to, qreal across) {
    const qreal down = smoothStep(across);
    return {std::lerp(from.x(), to.x(), across), std::lerp(from.y(), to.y(), down),
            std::lerp(from.width(), to.width(), across), std::lerp(from.height(), to.height(), down)};
}

SceneShape beforeEntry(SceneShape shape) {
    if (shape.entry.isNull())
        shape.opacity = 0;
    else if (shape.kind == SceneShape::Kind::Curve)
        shape.rect.setBottomRight(shape.rect.bottomRight() + shape.entry);
    else
        shape.rect.translate(shape.entry);
    return shape;
}

SceneShape shapeBetween(const SceneShape& from, const SceneShape& to, qreal part) {
    SceneShape shape = part < 0.5 ? from : to;
    shape.rect = rectBetween(from.rect, to.rect, part);
    shape.opacity = std::lerp(from.opacity, to.opacity, part);
    shape.lineWidth = std::lerp(from.lineWidth, to.lineWidth, part);
    return shape;
}

void paintSceneShape(QPainter& painter, const SceneShape& shape, const Theme& theme) {
    QPen pen(colourOf(shape.ink, theme), shape.lineWidth);
    if (shape.isDashed)
        pen.setDashPattern({4, 3});
    painter.setPen(shape.ink == Ink::None ? QPen(Qt::NoPen) : pen);
    painter.setBrush(shape.fill == Ink::None ? QBrush() : QBrush(colourOf(shape.fill, theme)));
    const QRectF& rect = shape.rect;
    if (shape.kind == SceneShape::Kind::Box) {
        painter.drawRoundedRect(rect, shape.radius, shape.radius);
    } else if (shape.kind == SceneShape::Kind::Text) {
        painter.setFont(shape.font());
        painter.drawText(
            rect,
            static_cast<int>(Qt::AlignVCenter | (shape.isCentred ? Qt::AlignHCenter : Qt::AlignLeft)) |
                Qt::TextDontClip | Qt::TextSingleLine,
            shape.text);
    } else {
        QPainterPath path(rect.topLeft());
        path.cubicTo({rect.center().x(), rect.top()}, {rect.center().x(), rect.bottom()}, rect.bottomRight());
        painter.drawPath(path);
    }
}

} // namespace

QColor colourOf(Ink ink, const Theme& theme) {
    switch (ink) {
    case Ink::None: return Qt::transparent;
    case Ink::Text: return theme.text;
    case Ink::Muted: return theme.mutedText;
    case Ink::Rule: return theme.rule;
    case Ink::Outline: return theme.outline;
    case Ink::Panel: return theme.panel;
    case Ink::Canvas: return theme.canvas;
    case Ink::Well: return theme.window;
    case Ink::Reading: return theme.amber.ink;
    case Ink::ReadingFill: return theme.amber.fill;
    case Ink::Good: return theme.green.ink;
    case Ink::GoodFill: return theme.green.fill;
    case Ink::Bad: return theme.red.ink;
    case Ink::BadFill: return theme.red.fill;
    default: break;
    }
    const int place = static_cast<int>(ink) - static_cast<int>(Ink::Input0);
    const ToneColours colours = coloursOfInput(place / 2, theme);
    return place % 2 == 0 ? colours.ink : colours.fill;
}

Ink inkOfInput(int input) {
    return static_cast<Ink>(static_cast<int>(Ink::Input0) + 2 * (input % inputInks));
}

Ink fillOfInput(int input) {
    return static_cast<Ink>(static_cast<int>(inkOfInput(input)) + 1);
}

QFont SceneShape::font() const {
    return isMono ? monoFont(pixels) : sansFont(pixels, isBold ? QFont::DemiBold : QFont::Normal);
}

int restMilliseconds(const Keyframe& frame) {
    return 500 + 24 * static_cast<int>(frame.sentences.join(' ').size());
}

QList<SceneShape> shapesBetween(const Keyframe& from, const Keyframe& to, qreal time) {
    if (time <= 0 || time >= 1)
        return time <= 0 ? from.shapes : to.shapes;
    const qreal part = smoothStep(time);
    QSet<QString> staying;
    for (const SceneShape& shape : to.shapes)
        staying << shape.id;
    // A shape that leaves keeps its depth, just in front of the last one that stays.
    QHash<QString, const SceneShape*> earlier;
    QHash<QString, QList<SceneShape>> leaving;
    QString behind;
    for (const SceneShape& shape : from.shapes) {
        if (staying.contains(shape.id))
            earlier[behind = shape.id] = &shape;
        else
            leaving[behind].emplace_back(shape).opacity *= 1 - part;
    }
    QList<SceneShape> shapes = leaving.value({});
    for (const SceneShape& shape : to.shapes) {
        const SceneShape* before = earlier.value(shape.id);
        shapes << shapeBetween(before ? *before : beforeEntry(shape), shape, part) << leaving.value(shape.id);
    }
    return shapes;
}

void paintShapes(QPainter& painter, const QList<SceneShape>& shapes, const Theme& theme) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const SceneShape& shape : shapes) {
        painter.setOpacity(shape.opacity);
        if (shape.opacity > 0)
            paintSceneShape(painter, shape, theme);
    }
    painter.restore();
}

} // namespace pigscope
