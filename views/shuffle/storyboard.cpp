// Where the parts stand. One way alone has sources, lanes and reducers from left to right. Two ways stand side
// by side while their rows travel, and one above the other once the reducers begin.

#include "views/shuffle/storyboard.h"

#include "core/base/wording.h"
#include "views/shuffle/reel_sketch.h"

namespace pigscope {
namespace scene {
namespace {

constexpr qreal margin = 2;
constexpr qreal headingHeight = 26;
constexpr qreal queuePadding = 18;
constexpr qreal halfGap = 28;
constexpr qreal bandPadding = 10;
constexpr qreal legendWidth = 330;

class Director {
public:
    Director(const Film& film, const StoryboardOptions& options)
        : m_film(film), m_reels(film.reelsIn(options.mode)), m_isUnion(film.kind == FilmKind::Union),
          m_isApart(m_reels.size() > 1 && !startsAlike(film)), m_chip(chipSizeOf(film, options.showsBytes)) {
        const QSizeF room = options.room.expandedTo({1, 1});
        const qreal height = leastWidth() * room.height() / room.width();
        for (const int pitch : {32, 30, 28, 26, 25, 24}) {
            m_chip.pitch = pitch;
            if (leastHeight() <= height)
                break;
        }
        m_size = room.scaled(leastWidth(), leastHeight(), Qt::KeepAspectRatioByExpanding);
    }

    [[nodiscard]] QSizeF size() const { return m_size; }

    [[nodiscard]] Shapes shapesAt(const FilmMoment& moment) const {
        const QRectF area = QRectF({}, m_size).adjusted(margin, margin, -margin, -margin);
        const bool hasBands = m_reels.size() > 1 && !m_isUnion && moment.phase == ShufflePhase::Reduce;
        Shapes shapes;
        for (qsizetype side = hasBands || m_isApart ? 0 : m_reels.size() - 1; side < m_reels.size(); ++side) {
            ReelSketch sketch(m_film, m_reels[side], moment.beats[side], m_chip);
            if (hasBands)
                drawBand(sketch, bandOf(area, side));
            else if (m_isApart)
                drawHalf(sketch, halfOf(area, side));
            else if (m_isUnion)
                drawUnion(sketch, area);
            else
                drawWhole(sketch, area);
            shapes << sketch.shapes();
        }
        return shapes;
    }

private:
    [[nodiscard]] qreal sourceWidth() const { return m_chip.width + 2 * framePadding; }
    [[nodiscard]] qreal queueWidth() const { return m_chip.width + 2 * queuePadding; }
    [[nodiscard]] qreal wellWidth() const { return m_chip.width + 20; }
    [[nodiscard]] qreal rowWidth() const { return m_isUnion ? std::max(m_chip.width, 140.0) : m_chip.rowWidth; }
    /// Of a whole picture, without the three gaps between its columns.
    [[nodiscard]] qreal columnsWidth() const {
        return sourceWidth() + queueWidth() + wellWidth() + rowWidth() + framePadding;
    }

    /// The columns of a half, with room for the curves between them.
    [[nodiscard]] qreal halfWidth(qsizetype side) const {
        const qreal travel = sourceWidth() + 46 + queueWidth();
        return !m_isUnion ? travel : side == 0 ? travel + 30 + rowWidth() + 2 * framePadding : travel + 70;
    }

    [[nodiscard]] qreal leastWidth() const {
        // Fewer units would only make a small film's letters huge.
        constexpr qreal usualWidth = 900;
        const qreal halves = m_isApart ? halfWidth(0) + halfGap + halfWidth(1) : 0;
        return std::max({m_isUnion ? 0 : columnsWidth() + 170, halves, usualWidth}) + 2 * margin;
    }

    [[nodiscard]] qreal laneHeight(const Reel& reel, int lane) const {
        const ReelExtent extent{reel, m_chip};
        const bool showsReducer = m_reels.size() == 1 && !m_isUnion;
        return frameTitle + frameFoot +
               (showsReducer ? std::max({extent.queue(lane), extent.reducer(lane), extent.rows(lane)})
                             : extent.queue(lane));
    }

    [[nodiscard]] qreal lanesHeight(const Reel& reel) const {
        qreal height = -frameGap;
        for (int lane = 0; lane < reel.lanes.size(); ++lane)
            height += laneHeight(reel, lane) + frameGap;
        return height;
    }

    [[nodiscard]] qreal bandHeight(qsizetype side) const {
        const Reel& reel = m_film.reels[m_reels[side]];
        qreal height = std::max(ReelExtent{reel, m_chip}.reducer(), 5 * m_chip.pitch);
        for (const ReducerCall& call : reel.calls)
            height = std::max(height, static_cast<qreal>(call.chips.size()) * m_chip.pitch + 6);
        return height + 2 * bandPadding;
    }

    [[nodiscard]] qreal leastHeight() const {
        qreal height = m_reels.size() > 1 && !m_isUnion ? bandHeight(0) + frameGap + bandHeight(1) : 0;
        for (const int index : m_reels) {
            const Reel& reel = m_film.reels[index];
            height = std::max({height, ReelExtent{reel, m_chip}.sources(), lanesHeight(reel)});
        }
        return height + headingHeight + 2 * margin;
    }

    [[nodiscard]] QRectF halfOf(const QRectF& area, qsizetype side) const {
        const qreal first = (area.width() - halfGap) * halfWidth(0) / (halfWidth(0) + halfWidth(1));
        return side == 0 ? QRectF(area.topLeft(), QSizeF(first, area.height()))
                         : area.adjusted(first + halfGap, 0, 0, 0);
    }

    [[nodiscard]] QRectF bandOf(const QRectF& area, qsizetype side) const {
        const QRectF body = bodyOf(area);
        const qreal first = bandHeight(0) + (body.height() - frameGap - bandHeight(0) - bandHeight(1)) / 2;
        return side == 0 ? QRectF(body.topLeft(), QSizeF(body.width(), first))
                         : body.adjusted(0, first + frameGap, 0, 0);
    }

    static QRectF bodyOf(const QRectF& area) { return area.adjusted(0, headingHeight, 0, 0); }
    static QRectF headingAt(qreal left, qreal right) { return {left, margin, right - left, 20}; }
    static QRectF between(const QRectF& rect, qreal left, qreal right) {
        return {left, rect.y(), right - left, rect.height()};
    }

    /// They share the area's height.
    QList<QRectF> addLanes(ReelSketch& sketch, const QRectF& area) const {
        const qreal spare =
            (area.height() - lanesHeight(sketch.reel)) / static_cast<qreal>(sketch.reel.lanes.size());
        QList<QRectF> frames;
        for (int lane = 0; lane < sketch.reel.lanes.size(); ++lane) {
            const qreal top = frames.isEmpty() ? area.top() : frames.last().bottom() + frameGap;
            frames << QRectF(area.left(), top, area.width(), laneHeight(sketch.reel, lane) + spare);
            sketch.addFrame("lane" + toText(lane), frames.last(), sketch.reel.lanes[lane]);
            sketch.addQueue(lane, frames.last().topLeft() + QPointF(queuePadding, frameTitle));
        }
        return frames;
    }

    /// The left edges of the columns after the sources, and the width of the last.
    struct Columns {
        qreal lanes = 0;
        qreal reducer = 0;
        qreal rows = 0;
        qreal right = 0;
    };

    [[nodiscard]] Columns columnsIn(const QRectF& area) const {
        const qreal spare = area.width() - columnsWidth();
        const qreal gap = std::min(spare / 3, 110.0);
        const qreal lanes = area.left() + sourceWidth() + gap * 1.2;
        const qreal reducer = lanes + queueWidth() + gap * 0.8;
        return {lanes, reducer, reducer + wellWidth() + gap, area.right() - framePadding};
    }

    [[nodiscard]] QString rowsTitle() const { return m_film.joins() ? "Joined rows" : "Rows out"; }

    void addReducerHeadings(ReelSketch& sketch, const Columns& columns) const {
        const bool isInMap = m_film.kind == FilmKind::MapJoin;
        sketch.addHeading("reducer", headingAt(columns.reducer + 10, columns.rows),
                          isInMap ? "In the task" : "In the reducer");
        sketch.addHeading("rows", headingAt(columns.rows, columns.right), rowsTitle());
    }

    void addQueueHeading(ReelSketch& sketch, const Columns& columns, bool isAlone) const {
        const QRectF rect = headingAt(columns.lanes, isAlone ? columns.right : columns.reducer + 4);
        const QString words = m_film.kind == FilmKind::MapJoin         ? "No shuffle"
                              : sketch.beat.phase == ShufflePhase::Map ? "Reducers"
                                                                       : "Sorted, then grouped";
        // Beside the reducer's heading it needs the gap to its left too.
        if (!sketch.addReader(isAlone ? rect : rect.adjusted(-50, 0, 0, 0)))
            sketch.addHeading("queue", rect.adjusted(framePadding, 0, 0, 0), words);
    }

    void drawReducer(ReelSketch& sketch, const Columns& columns, int lane, const QRectF& frame) const {
        const Beat& beat = sketch.beat;
        const QList<ReducerCall>& calls = sketch.reel.calls;
        const QRectF inside = frame.adjusted(0, frameTitle, 0, -frameFoot);
        const QRectF gaugeArea(columns.reducer + 10, frame.top() + 6, columns.right - columns.reducer - 10, 20);
        const qreal slack = std::max(gaugeArea.left() - frame.left() - 100, 0.0);
        if (beat.call ? calls[*beat.call].lane == lane : calls.isEmpty()) {
            sketch.addReducer({columns.reducer, inside.top()}, lane);
            sketch.addGauge(gaugeArea, slack);
        } else {
            const bool hasCalls = std::ranges::count(calls, lane, &ReducerCall::lane) > 0;
            const bool hasMore = std::ranges::count(calls.mid(beat.callsEnded), lane, &ReducerCall::lane) > 0;
            sketch.addHeading("idle" + toText(lane),
                              {columns.reducer + 10, inside.top(), wellWidth(), m_chip.pitch},
                              !hasCalls ? "None of these rows"
                              : hasMore ? "Shown next"
                                        : "Done",
                              {.ink = Ink::Muted});
            if (beat.isEnd && lane == calls.last().lane)
                sketch.addGauge(gaugeArea, slack);
        }
        sketch.addRows(between(inside, columns.rows, columns.right),
                       [&](const OutRow& row) { return row.lane == lane; });
    }

    void drawWhole(ReelSketch& sketch, const QRectF& area) const {
        const Columns columns = columnsIn(area);
        const QRectF body = bodyOf(area);
        const bool reduces = sketch.beat.phase == ShufflePhase::Reduce ||
                             (m_film.kind == FilmKind::MapJoin && sketch.beat.phase != ShufflePhase::Map);
        sketch.addHeading("sources", headingAt(area.left() + framePadding, area.left() + sourceWidth()),
                          m_film.kind == FilmKind::MapJoin ? "Inputs" : "Map tasks");
        sketch.addSources(between(body, body.left(), body.left() + sourceWidth()));
        addQueueHeading(sketch, columns, !reduces);
        const QList<QRectF> frames = addLanes(
            sketch, between(body, columns.lanes, reduces ? body.right() : columns.lanes + queueWidth() + 36));
        if (reduces) {
            addReducerHeadings(sketch, columns);
            for (int lane = 0; lane < frames.size(); ++lane)
                drawReducer(sketch, columns, lane, frames[lane]);
        } else if (m_film.kind != FilmKind::MapJoin) {
            const qreal room = body.right() - frames.first().right();
            const qreal width = std::min(legendWidth, room - 16);
            sketch.addLegend(
                {frames.first().right() + (room - width) / 2, body.center().y() - legendHeight / 2 - 20},
                width);
        }
    }

    void drawBand(ReelSketch& sketch, const QRectF& band) const {
        const Columns columns = columnsIn(band);
        const Beat& beat = sketch.beat;
        const QRectF inside = band.adjusted(framePadding, bandPadding, 0, -bandPadding);
        const QRectF left(inside.left(), band.top() + 26, columns.lanes - inside.left(), 20);
        if (&sketch.reel == &m_film.reels.last() && beat.isEnd) {
            sketch.addHeading("all", headingAt(columns.lanes, columns.right), rowsTitle());
        } else if (&sketch.reel == &m_film.reels.last()) {
            addQueueHeading(sketch, columns, false);
            addReducerHeadings(sketch, columns);
        }
        sketch.addFrame("band", band, sketch.reel.title);
        sketch.addHeading("place", left,
                          beat.call ? sketch.reel.lanes[sketch.reel.calls[*beat.call].lane] : "All reducers",
                          {.ink = Ink::Muted, .pixels = 12});
        sketch.addGauge(left.adjusted(0, 34, 0, 74));
        if (beat.call) {
            sketch.addCall(*beat.call, {columns.lanes + queuePadding, inside.top()});
            sketch.addReducer({columns.reducer, inside.top()});
        }
        sketch.addRows(between(inside, beat.isEnd ? columns.lanes : columns.rows, columns.right),
                       [&](const OutRow& row) { return beat.isEnd || row.call == beat.call; });
    }

    void drawHalf(ReelSketch& sketch, const QRectF& area) const {
        if (m_isUnion)
            return drawUnion(sketch, area);
        const QRectF body = bodyOf(area);
        const qreal laneWidth = queueWidth() + (sketch.reel.peak > sketch.reel.chips.size() ? 30 : 0);
        sketch.addHeading("title", headingAt(area.left() + framePadding, area.left() + 130), sketch.reel.title,
                          {.isBold = true});
        sketch.addReader(headingAt(area.left() + 130, area.right()));
        sketch.addSources(between(body, body.left(), body.left() + sourceWidth()));
        addLanes(sketch, between(body, body.right() - laneWidth, body.right()));
    }

    void drawUnion(ReelSketch& sketch, const QRectF& area) const {
        const QRectF body = bodyOf(area);
        const qreal sourcesEnd = body.left() + sourceWidth();
        const qreal outWidth = std::max(rowWidth() + 2 * framePadding, m_isApart ? queueWidth() : 220);
        const qreal outLeft = body.right() - outWidth;
        sketch.addHeading("title", headingAt(area.left() + framePadding, area.left() + 120), sketch.reel.title,
                          {.isBold = true});
        sketch.addGauge(headingAt(area.left() + 124, area.right()));
        sketch.addSources(between(body, body.left(), sourcesEnd));
        const qreal middle = (sourcesEnd + outLeft) / 2;
        if (sketch.reel.handling == Handling::VertexGroup) {
            const qreal width = std::min(queueWidth(), outLeft - sourcesEnd - 16);
            sketch.addNotice("group", between(body, middle - width / 2, middle + width / 2),
                             {"The group", "runs no task"});
            addLanes(sketch, between(body, outLeft, body.right()));
            return;
        }
        const QList<QRectF> frames =
            addLanes(sketch, between(body, middle - queueWidth() / 2, middle + queueWidth() / 2));
        for (int lane = 0; lane < frames.size(); ++lane) {
            const QRectF frame = between(frames[lane], outLeft, body.right());
            sketch.addFrame("out" + toText(lane), frame, phrase("Output of task %1", lane));
            sketch.addRows(frame.adjusted(framePadding, frameTitle, -framePadding, -frameFoot),
                           [&](const OutRow& row) { return row.lane == lane; });
        }
    }

    const Film& m_film;
    QList<int> m_reels;
    bool m_isUnion;
    bool m_isApart;
    ChipSize m_chip;
    QSizeF m_size;
};

/// A phase is best seen at its end, but the last one where the gauge is highest, or else where rows are wrong.
void markTelling(Storyboard& board, const Film& film, const QList<int>& reels,
                 const QList<FilmMoment>& moments) {
    const auto worth = [&](qsizetype at) {
        const Beat& first = film.reels[reels.first()].beats[moments[at].beats.first()];
        const bool isWrong = std::ranges::any_of(reels, [&](int reel) { return film.reels[reel].isWrong; });
        if (first.phase != ShufflePhase::Reduce || isWrong || film.kind == FilmKind::Union)
            return std::tuple(qint64{0}, false, at);
        return std::tuple(first.isEnd ? -1 : first.gauge, first.freshRows > 0, at);
    };
    for (const ShufflePhase phase : film.phases()) {
        std::optional<qsizetype> best;
        for (qsizetype at = 0; at < moments.size(); ++at) {
            if (moments[at].phase == phase && (!best || worth(at) > worth(*best)))
                best = at;
        }
        if (best)
            board.frames[*best].isTelling = true;
    }
}

} // namespace
} // namespace scene

Storyboard storyboardOf(const Film& film, const StoryboardOptions& options) {
    const scene::Director director(film, options);
    const QList<FilmMoment> moments = momentsOf(film, options.mode);
    Storyboard board{director.size()};
    for (const FilmMoment& moment : moments)
        board.frames << Keyframe{moment.phase, moment.sentences, director.shapesAt(moment)};
    scene::markTelling(board, film, film.reelsIn(options.mode), moments);
    return board;
}

} // namespace pigscope
