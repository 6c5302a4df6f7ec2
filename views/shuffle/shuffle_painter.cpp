#include "views/shuffle/shuffle_painter.h"

#include "core/base/wording.h"
#include "views/picture/pane_painter.h"
#include "views/style/text_wrap.h"

#include <QPainter>

namespace pigscope {
namespace {

constexpr qreal lineHeight = 18;
constexpr qreal screenMargin = 12;

/// The end of a key tells most: keys of one type begin alike.
QString bytesText(const QByteArray& bytes, bool withOrder) {
    constexpr qsizetype mostBytes = 6;
    const QByteArray key = bytes.chopped(bytes.isEmpty() ? 0 : 1);
    return (key.size() > mostBytes ? "…" : "") + key.right(mostBytes).toHex() +
           (withOrder ? ' ' + bytes.right(1).toHex() : QByteArray());
}

class ScreenPainter {
public:
    ScreenPainter(QPainter& painter, const Theme& theme, const ShuffleTrace& trace, const ShuffleFrame& frame)
        : m_painter(painter), m_theme(theme), m_trace(trace), m_reducer(reducerAt(trace, frame)),
          m_frame(frame), m_order(rowOrderAt(trace, frame)) {}

    /// Where there is no room for all of them, the lines around the current one.
    void paintRows(const QRectF& area) {
        const bool isSorted = m_trace.route == ShuffleTrace::Route::Sorted;
        const bool showsBytes = isSorted && m_frame.phase >= ShufflePhase::Sort;
        const QList<qreal> stops =
            isSorted ? QList{0.0, 0.2, 0.47, 0.87, 1.0} : QList{0.0, 0.25, 0.68, 0.68, 1.0};
        const auto cell = [&](int column, qreal top) {
            return QRectF(area.left() + area.width() * stops[column], top,
                          area.width() * (stops[column + 1] - stops[column]) - 4, lineHeight);
        };
        const QStringList headings = {"FROM", "ROW", isSorted ? keyHeading(showsBytes) : "",
                                      isSorted ? "TASK" : "TO"};
        for (int column = 0; column < headings.size(); ++column)
            heading(cell(column, area.top()), headings[column]);

        const std::optional<int> current =
            m_frame.phase == ShufflePhase::Map ? m_frame.index : m_reducer.current;
        const auto room = std::max<qsizetype>(static_cast<qsizetype>(area.height() / lineHeight) - 1, 1);
        const qsizetype focus =
            m_order.indexOf(current.value_or(m_reducer.done.isEmpty() ? -1 : m_reducer.done.last()));
        const qsizetype first = std::max<qsizetype>(std::min(focus - room / 2, m_order.size() - room), 0);
        qreal top = area.top() + lineHeight;
        for (const int index : m_order.mid(first, room)) {
            const TracedRow& row = m_trace.rows[index];
            const QColor ink =
                m_reducer.done.contains(index) && index != current ? m_theme.outline : m_theme.text;
            paintBand({area.left() - 4, top, area.width() + 4, lineHeight}, index, index == current);
            chip(cell(0, top), inputOf(m_trace, row), row);
            text(cell(1, top), row.cells.join(", "), sansFont(11), ink);
            if (isSorted)
                text(cell(2, top), keyText(row, showsBytes), monoFont(11), ink);
            if (!isSorted || m_frame.phase >= ShufflePhase::Partition)
                text(cell(3, top), isSorted ? toText(row.partition.value_or(0)) : destinationOf(row),
                     sansFont(11), ink);
            top += lineHeight;
        }
    }

    void paintReducer(QRectF area, qint64 gaugeTop) {
        heading(nextLine(area), phrase("HELD %1 · PEAK %2", m_reducer.rowsHeld, m_reducer.peak));
        paintGauge(nextLine(area, 14).adjusted(0, 1, 0, -5), gaugeTop);
        const auto share = std::max<qsizetype>(
            static_cast<qsizetype>(area.height() / lineHeight) / (m_reducer.bags.size() + 1) - 1, 1);
        for (int input = 0; input < m_reducer.bags.size(); ++input) {
            const bool streams = m_trace.streamedInput == input;
            const QList<int> rows = !streams              ? m_reducer.bags[input]
                                    : m_reducer.streaming ? QList{*m_reducer.streaming}
                                                          : QList<int>();
            const QString name = oneLine(m_trace.inputs.value(input), 16);
            text(nextLine(area), streams ? name + " streams" : phrase("Bag of %1 · %2", name, rows.size()),
                 sansFont(11, QFont::DemiBold), streams ? m_theme.accent.ink : m_theme.mutedText);
            QRectF box = nextLine(area, static_cast<qreal>(share) * lineHeight);
            const qsizetype shown = rows.size() <= share ? rows.size() : std::max<qsizetype>(share - 1, 1);
            if (shown < rows.size() && shown < share)
                text(nextLine(box), phrase("%1 earlier rows", rows.size() - shown), sansFont(11),
                     m_theme.mutedText);
            for (const int index : rows.last(shown))
                chip(nextLine(box), m_trace.rows[index].cells.join(", "), m_trace.rows[index]);
        }
        text(nextLine(area), phrase("Out · %1", m_reducer.emitted.size()), sansFont(11, QFont::DemiBold),
             m_theme.mutedText);
        for (const QStringList& cells : m_reducer.emitted.last(std::min(share, m_reducer.emitted.size())))
            text(nextLine(area), cells.join(", "), sansFont(11), m_theme.text);
    }

    void paintDestinations(QRectF area) {
        heading(nextLine(area), m_trace.route == ShuffleTrace::Route::Stored ? "PART FILES" : "TASKS");
        QMap<QString, int> arrived;
        for (const int index : std::as_const(m_order))
            ++arrived[destinationOf(m_trace.rows[index])];
        for (const auto& [name, rows] : arrived.asKeyValueRange()) {
            text(nextLine(area), phrase("%1 · %2", name, counted(rows, "row")), sansFont(11), m_theme.text);
            const QRectF bar = nextLine(area, 10).adjusted(0, 0, 0, -5);
            fill({bar.topLeft(),
                  QSizeF(bar.width() * rows / static_cast<qreal>(m_trace.rows.size()), bar.height())},
                 m_theme.accent.ink);
        }
    }

private:
    [[nodiscard]] QString keyHeading(bool asBytes) const {
        if (hasIndexInKey(m_trace))
            return asBytes ? "KEY BYTES, ORDER" : "(KEY, INDEX)";
        return asBytes ? "KEY BYTES" : "KEY";
    }

    [[nodiscard]] QString keyText(const TracedRow& row, bool asBytes) const {
        const bool hasIndex = hasIndexInKey(m_trace);
        if (asBytes)
            return bytesText(row.keyBytes, hasIndex);
        return hasIndex ? phrase("(%1, %2)", row.key.value_or(""), row.input) : row.key.value_or("");
    }

    static QRectF nextLine(QRectF& area, qreal height = lineHeight) {
        area.setTop(area.top() + height);
        return {area.left(), area.top() - height, area.width(), height};
    }

    void paintGauge(const QRectF& track, qint64 top) {
        const auto upTo = [&](qint64 rows) {
            return QRectF(
                track.topLeft(),
                QSizeF(track.width() * static_cast<qreal>(rows) / static_cast<qreal>(top), track.height()));
        };
        fill(track, m_theme.grey.fill);
        fill(upTo(m_reducer.peak), m_theme.outline);
        fill(upTo(m_reducer.rowsHeld), m_theme.accent.ink);
    }

    /// A line above the first row of each group, once there are groups.
    void paintBand(const QRectF& rect, int index, bool isCurrent) {
        if (isCurrent)
            fill(rect, m_theme.accent.fill);
        const auto begins = [&](const TracedGroup& group) { return group.rows.value(0, -1) == index; };
        if (m_frame.phase >= ShufflePhase::Group && std::ranges::any_of(m_trace.groups, begins)) {
            m_painter.setPen(m_theme.outline);
            m_painter.drawLine(rect.topLeft(), rect.topRight());
        }
    }

    /// Coloured by where the row comes from.
    void chip(const QRectF& rect, const QString& words, const TracedRow& row) {
        QStringList sources;
        for (const TracedRow& each : m_trace.rows)
            sources << inputOf(m_trace, each);
        sources.sort();
        sources.removeDuplicates();
        const std::array colours = {m_theme.violet, m_theme.green, m_theme.grey, m_theme.amber};
        const ToneColours& colour =
            colours.at(static_cast<size_t>(sources.indexOf(inputOf(m_trace, row))) % colours.size());
        fill(rect.adjusted(0, 1.5, 0, -1.5), colour.fill);
        text(rect.adjusted(4, 0, -2, 0), words, sansFont(11), colour.ink);
    }

    void heading(const QRectF& rect, const QString& words) {
        text(rect, words, sansFont(10, QFont::DemiBold), m_theme.mutedText);
    }

    void text(const QRectF& rect, const QString& words, const QFont& font, const QColor& colour) {
        paintText(m_painter, {rect.left(), rect.center().y()},
                  QFontMetricsF(font).elidedText(oneLine(words, 200), Qt::ElideRight, rect.width()), font,
                  colour);
    }

    void fill(const QRectF& rect, const QColor& colour) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colour);
        m_painter.drawRoundedRect(rect, 3, 3);
    }

    QPainter& m_painter;
    const Theme& m_theme;
    const ShuffleTrace& m_trace;
    ReducerState m_reducer;
    const ShuffleFrame& m_frame;
    QList<int> m_order;
};

} // namespace

void paintShuffle(QPainter& painter, const QRectF& rect, const Theme& theme, const ShuffleTrace& trace,
                  const ShuffleFrame& frame, qint64 gaugeTop) {
    const QRectF area = rect.adjusted(screenMargin, 0, -screenMargin, -2);
    const qreal split = std::round(area.width() * 0.68);
    ScreenPainter screen(painter, theme, trace, frame);
    screen.paintRows({area.topLeft(), QSizeF(split - screenMargin, area.height())});
    if (trace.route == ShuffleTrace::Route::Sorted)
        screen.paintReducer(area.adjusted(split, 0, 0, 0), std::max<qint64>(gaugeTop, 1));
    else
        screen.paintDestinations(area.adjusted(split, 0, 0, 0));
}

} // namespace pigscope
