#pragma once

#include "views/shuffle/scene_parts.h"

#include <QHash>

#include <functional>

namespace pigscope::scene {

/// The room above the first chip of a frame, for its title, and under the last.
constexpr qreal frameTitle = 32;
constexpr qreal frameFoot = 6;
constexpr qreal frameGap = 12;
constexpr qreal framePadding = 14;

/// The most that each part of a reel's picture needs at any beat.
struct ReelExtent {
    const Reel& reel;
    const ChipSize& size;

    [[nodiscard]] qreal source(int input) const;
    [[nodiscard]] qreal sources() const;
    /// The chips of a lane with the gaps between its calls.
    [[nodiscard]] qreal queue(int lane) const;
    /// The boxes of what is held and what streams.
    [[nodiscard]] qreal reducer(std::optional<int> lane = {}) const;
    [[nodiscard]] qreal rows(int lane) const;
};

/// Draws the parts of one reel at one beat, wherever it is told to. Parts that are joined by curves or by a
/// chip's flight are added from left to right.
class ReelSketch {
public:
    ReelSketch(const Film& film, int reel, int beat, const ChipSize& size);

    const Reel& reel;
    const Beat& beat;

    void addHeading(const QString& name, const QRectF& rect, const QString& words,
                    const Lettering& lettering = {.ink = Ink::Muted, .pixels = 12, .isBold = true});
    /// Names the code that reads the key now. False if none does.
    bool addReader(const QRectF& rect);
    void addFrame(const QString& name, const QRectF& rect, const QString& title, Ink ink = Ink::Text);
    /// A dashed box with a few lines in its middle.
    void addNotice(const QString& name, const QRectF& rect, const QStringList& lines);
    /// They share the area's height.
    void addSources(const QRectF& area);
    void addQueue(int lane, QPointF topLeft);
    /// One call's chips alone.
    void addCall(int call, QPointF topLeft);
    void addReducer(QPointF topLeft, std::optional<int> lane = {});
    /// Those of the rows so far that pass the test, in as many columns as fit. Of too many, the last.
    void addRows(const QRectF& area, const std::function<bool(const OutRow&)>& test);
    /// A long one may begin that much further left.
    void addGauge(const QRectF& area, qreal slack = 0);
    void addLegend(QPointF topLeft, qreal width);

    [[nodiscard]] Shapes shapes() const { return m_frames + m_curves + m_chips; }

private:
    [[nodiscard]] QString idOf(const QString& name, std::optional<int> number = {}) const;
    [[nodiscard]] ChipLook lookOf(int chip) const;
    [[nodiscard]] QRectF chipAt(QPointF topLeft) const;
    void addSourceChips(int input, QPointF topLeft);
    void addQueued(int chip, QPointF topLeft);
    void addCallBox(int call);
    void addInHand(int chip, QPointF topLeft);
    void addRow(int index, const QRectF& rect, const QString& words);
    [[nodiscard]] Gauge gaugeReading() const;

    const Film& m_film;
    const ChipSize& m_size;
    QString m_prefix;
    Shapes m_frames;
    Shapes m_curves;
    Shapes m_chips;
    /// Where each chip is in its source, in its lane and in the reducer.
    QHash<int, QRectF> m_inSource;
    QHash<int, QRectF> m_inLane;
    QHash<int, QRectF> m_inHand;
};

} // namespace pigscope::scene
