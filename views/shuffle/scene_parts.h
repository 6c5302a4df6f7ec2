#pragma once

#include "core/film/film.h"
#include "views/shuffle/keyframe.h"

/// The small things that every arrangement of the player is made of.
namespace pigscope::scene {

using Shapes = QList<SceneShape>;

SceneShape box(const QString& id, const QRectF& rect, Ink ink, Ink fill, qreal radius);
SceneShape curve(const QString& id, QPointF from, QPointF to, Ink ink);

struct Lettering {
    Ink ink = Ink::Text;
    int pixels = 13;
    bool isBold = false;
    bool isMono = false;
    bool isCentred = false;

    [[nodiscard]] qreal widthOf(const QString& text) const;
};

/// It is cut with an ellipsis where it does not fit.
SceneShape text(const QString& id, const QRectF& rect, const QString& words, const Lettering& lettering);

/// The sizes that all chips of a film share.
struct ChipSize {
    /// From one chip to the next.
    qreal pitch = 30;
    qreal width = 150;
    /// A cell that is 0 wide is left out.
    qreal key = 0;
    qreal index = 0;
    qreal secondary = 0;
    /// Of a row that comes out.
    qreal rowWidth = 150;
    bool showsBytes = false;

    [[nodiscard]] qreal height() const { return pitch < 28 ? pitch - 4 : pitch - 6; }
};

ChipSize chipSizeOf(const Film& film, bool showsBytes);

struct ChipLook {
    /// Before that it is the row as it was read.
    bool isKeyed = true;
    bool isLit = false;
    /// What is being read of its key, if anything is.
    std::optional<KeyUse> reading;
    qreal opacity = 1;
    QPointF entry;
};

Shapes chip(const QString& id, const Chip& row, QPointF topLeft, const ChipSize& size, const ChipLook& look);

/// For each of the reel's rows, with short fields padded into columns.
QStringList rowTextsOf(const Reel& reel);
constexpr Lettering rowLettering{.pixels = 12, .isMono = true};

constexpr qreal legendRowHeight = 48;
constexpr qreal legendHeight = 3 * legendRowHeight;

/// The three readers of the key, with the one that acts lit.
Shapes legend(const Reel& reel, const Beat& beat, QPointF topLeft, qreal width);

struct Gauge {
    QString caption;
    qint64 value = 0;
    /// What a full gauge stands for.
    qint64 top = 0;
    QString text;
    Ink ink = Ink::Muted;

    /// On one line.
    [[nodiscard]] qreal width() const;
};

/// On one line, or with its caption, its cells and its text under one another.
Shapes gauge(const QString& id, const Gauge& reading, const QRectF& area);

} // namespace pigscope::scene
