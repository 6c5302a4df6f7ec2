#pragma once

#include "core/film/cue.h"

#include <QColor>
#include <QFont>
#include <QRectF>

class QPainter;

/// The player's picture as plain geometry and text. Any time between two keyframes is an interpolation.
namespace pigscope {

struct Theme;

/// A colour by its role, so that one keyframe serves the light theme and the dark.
enum class Ink {
    None,
    Text,
    Muted,
    Rule,
    Outline,
    Panel,
    Canvas,
    Well,
    Reading,
    ReadingFill,
    Good,
    GoodFill,
    Bad,
    BadFill,
    Input0,
    Input0Fill,
    Input1,
    Input1Fill,
    Input2,
    Input2Fill,
    Input3,
    Input3Fill,
};

constexpr int inkCount = static_cast<int>(Ink::Input3Fill) + 1;

/// Transparent for `Ink::None`.
QColor colourOf(Ink ink, const Theme& theme);
Ink inkOfInput(int input);
Ink fillOfInput(int input);

struct SceneShape {
    enum class Kind {
        Box,
        /// One line that fits `rect`, centred in its height.
        Text,
        /// From the top left of `rect` to its bottom right, level at both ends. The height may be negative.
        Curve,
    };

    /// The same in every keyframe that has the shape.
    QString id;
    Kind kind = Kind::Box;
    QRectF rect;
    /// Of the outline, the text or the curve.
    Ink ink = Ink::None;
    Ink fill = Ink::None;
    qreal opacity = 1;
    qreal lineWidth = 1;
    qreal radius = 0;
    bool isDashed = false;

    QString text;
    /// Where `text` had to be cut.
    QString wholeText;
    int pixels = 13;
    bool isBold = false;
    bool isMono = false;
    bool isCentred = false;

    /// When it is new, it flies in from this far away; of a curve only the end does. If null, it fades in.
    QPointF entry;

    [[nodiscard]] QFont font() const;
};

struct Keyframe {
    ShufflePhase phase = ShufflePhase::Map;
    /// One, or in Both one for each way where they differ.
    QStringList sentences;
    /// From the back to the front.
    QList<SceneShape> shapes;
    /// The one keyframe that best stands for its phase, as a still.
    bool isTelling = false;
};

/// How long the move to a keyframe takes, and how long to stay on it so that its sentence can be read.
constexpr int moveMilliseconds = 650;
int restMilliseconds(const Keyframe& frame);

/// The shapes at `time`, from 0 to 1. With s(t) = t²(3 − 2t), places move by s(time) across and by s(s(time))
/// down, so that a chip follows its curve. Opacity and line width go by s(time), a shape that `to` lacks fades
/// out, and all else is that of `to` from half way.
QList<SceneShape> shapesBetween(const Keyframe& from, const Keyframe& to, qreal time);

/// In the units of the shapes. It paints no background. Safe on any thread.
void paintShapes(QPainter& painter, const QList<SceneShape>& shapes, const Theme& theme);

} // namespace pigscope
