#include "views/shuffle/reel_sketch.h"

#include "core/base/wording.h"

#include <QSet>

namespace pigscope::scene {
namespace {

constexpr qreal callPadding = 4;
constexpr qreal wellTitle = 24;
constexpr qreal wellPadding = 10;
constexpr qreal wellGap = 8;
constexpr qreal usedOpacity = 0.38;

QPointF leftOf(const QRectF& rect) {
    return {rect.left(), rect.center().y()};
}

QPointF rightOf(const QRectF& rect) {
    return {rect.right(), rect.center().y()};
}

qreal callGap(const ChipSize& size) {
    return 2 * callPadding + 5 - (size.pitch - size.height());
}

bool holdsRows(const Reel& reel) {
    return reel.handling != Handling::InTurn;
}

bool streamsRows(const Reel& reel) {
    return reel.streamedInput || reel.handling == Handling::InTurn;
}

qreal wellHeight(qsizetype chips, const ChipSize& size) {
    return wellTitle + static_cast<qreal>(std::max<qsizetype>(chips, 1)) * size.pitch + 2;
}

qsizetype mostHeld(const Reel& reel, std::optional<int> lane) {
    qsizetype most = 0;
    for (const Beat& beat : reel.beats) {
        if (!lane || !beat.call || reel.calls[*beat.call].lane == lane)
            most = std::max(most, beat.held.size());
    }
    return most;
}

/// Only a row that has just come out of a sound run is green.
SceneShape rowBox(const QString& id, const QRectF& rect, OutRow::Standing standing, bool isFresh,
                  bool isRunWrong) {
    if (standing == OutRow::Standing::Wrong)
        return box(id, rect, Ink::Bad, Ink::BadFill, 5);
    if (isFresh && standing == OutRow::Standing::Right && !isRunWrong)
        return box(id, rect, Ink::Good, Ink::GoodFill, 5);
    SceneShape shape = box(id, rect, isFresh ? Ink::Outline : Ink::Rule, Ink::Well, 5);
    shape.isDashed = standing == OutRow::Standing::Lost;
    shape.ink = shape.isDashed ? Ink::Bad : shape.ink;
    return shape;
}

QString heldTitle(const Reel& reel) {
    QStringList names = reel.sources;
    if (reel.streamedInput)
        names.removeAt(*reel.streamedInput);
    return reel.handling == Handling::Combined  ? "Held: partial results"
           : reel.handling == Handling::Batched ? "Held: one batch"
           : names.size() > 2                   ? "Held: " + counted(names.size(), "input")
                                                : "Held: " + names.join(", ");
}

} // namespace

qreal ReelExtent::source(int input) const {
    qsizetype rows = 0;
    qsizetype partials = 0;
    for (const Chip& row : reel.chips)
        (row.isPartial ? partials : rows) += row.input == input && !row.copyOf ? 1 : 0;
    return frameTitle + static_cast<qreal>(std::max<qsizetype>({rows, partials, 1})) * size.pitch + frameFoot;
}

qreal ReelExtent::sources() const {
    qreal height = -frameGap;
    for (int input = 0; input < reel.sources.size(); ++input)
        height += source(input) + frameGap;
    return height;
}

qreal ReelExtent::queue(int lane) const {
    const auto calls = static_cast<qreal>(std::ranges::count(reel.calls, lane, &ReducerCall::lane));
    return static_cast<qreal>(std::max<qsizetype>(reel.beats.first().lanes[lane].size(), 1)) * size.pitch +
           calls * callGap(size);
}

qreal ReelExtent::reducer(std::optional<int> lane) const {
    if (lane && !reel.calls.isEmpty() && std::ranges::count(reel.calls, *lane, &ReducerCall::lane) == 0)
        return 0;
    return (holdsRows(reel) ? wellHeight(mostHeld(reel, lane), size) + wellGap : 0) +
           (streamsRows(reel) ? wellHeight(1, size) + wellGap : 0) - wellGap / 2;
}

qreal ReelExtent::rows(int lane) const {
    constexpr qsizetype mostRows = 7;
    return static_cast<qreal>(std::min(std::ranges::count(reel.rows, lane, &OutRow::lane), mostRows)) *
           size.pitch;
}

ReelSketch::ReelSketch(const Film& film, int reelIndex, int beatIndex, const ChipSize& size)
    : reel(film.reels[reelIndex]), beat(reel.beats[beatIndex]), m_film(film), m_size(size),
      m_prefix(toText(reelIndex) + '/') {}

QString ReelSketch::idOf(const QString& name, std::optional<int> number) const {
    return m_prefix + name + (number ? toText(*number) : QString());
}

QRectF ReelSketch::chipAt(QPointF topLeft) const {
    return {topLeft, QSizeF(m_size.width, m_size.height())};
}

ChipLook ReelSketch::lookOf(int chip) const {
    ChipLook look{.isLit = beat.lit.contains(chip)};
    if (beat.read.contains(chip))
        look.reading = {beat.readsIndex, beat.readsSecondary};
    return look;
}

void ReelSketch::addHeading(const QString& name, const QRectF& rect, const QString& words,
                            const Lettering& lettering) {
    m_chips << text(idOf("heading/" + name), rect, words, lettering);
}

bool ReelSketch::addReader(const QRectF& rect) {
    if (!beat.reader)
        return false;
    constexpr Lettering lettering{.ink = Ink::Reading, .pixels = 12, .isBold = true, .isCentred = true};
    const QString words = phrase("%1 reads %2", *beat.reader,
                                 m_film.keyName + (beat.readsSecondary ? ", secondary key"
                                                   : beat.readsIndex   ? ", input"
                                                                       : ""));
    const QRectF pill(rect.topLeft(),
                      QSizeF(std::min(lettering.widthOf(words) + 20, rect.width()), rect.height()));
    m_chips << box(idOf("reader"), pill, Ink::None, Ink::ReadingFill, pill.height() / 2)
            << text(idOf("reader/name"), pill.adjusted(6, 0, -6, 0), words, lettering);
    return true;
}

void ReelSketch::addFrame(const QString& name, const QRectF& rect, const QString& title, Ink ink) {
    const QRectF line(rect.x() + framePadding, rect.y() + 6, rect.width() - framePadding - 6, 20);
    Lettering lettering{.ink = ink, .isBold = true};
    // The name of a part file is long.
    lettering.pixels = lettering.widthOf(title) > line.width() ? 11 : 13;
    m_frames << box(idOf(name), rect, Ink::Rule, Ink::Panel, 10)
             << text(idOf(name + "/title"),
                     {line.topLeft(),
                      QSizeF(std::min(line.width(), lettering.widthOf(title) + 1), line.height())},
                     title, lettering);
}

void ReelSketch::addNotice(const QString& name, const QRectF& rect, const QStringList& lines) {
    m_frames.emplace_back(box(idOf(name), rect, Ink::Outline, Ink::None, 10)).isDashed = true;
    for (int line = 0; line < lines.size(); ++line)
        m_chips << text(idOf(name + "/line", line),
                        {rect.x() + 4, rect.y() + 6 + 16 * line, rect.width() - 8, 16}, lines[line],
                        {.ink = Ink::Muted, .pixels = 12, .isCentred = true});
}

void ReelSketch::addSources(const QRectF& area) {
    const ReelExtent extent{reel, m_size};
    const qreal spare = (area.height() - extent.sources()) / static_cast<qreal>(reel.sources.size());
    qreal top = area.top();
    for (int input = 0; input < reel.sources.size(); ++input) {
        const QRectF frame(area.left(), top, area.width(), extent.source(input) + spare);
        addFrame("source" + toText(input), frame,
                 reel.sources[input] + (m_size.index > 0 ? phrase(" · input %1", input) : QString()),
                 inkOfInput(input));
        addSourceChips(input, frame.topLeft() + QPointF(framePadding, frameTitle));
        top = frame.bottom() + frameGap;
    }
}

void ReelSketch::addSourceChips(int input, QPointF topLeft) {
    QList<int> chips;
    int rows = 0;
    int partials = 0;
    for (int index = 0; index < reel.chips.size(); ++index) {
        const Chip& row = reel.chips[index];
        if (row.input != input)
            continue;
        m_inSource[index] =
            row.copyOf ? m_inSource.value(*row.copyOf)
                       : chipAt(topLeft + QPointF(0, m_size.pitch * (row.isPartial ? partials++ : rows++)));
        if (!row.copyOf && (!row.isPartial || beat.isCombined))
            chips << index;
    }
    for (const int index : std::as_const(chips)) {
        const Chip& row = reel.chips[index];
        const bool isFolded = row.foldsInto && beat.isCombined;
        ChipLook look = beat.phase <= ShufflePhase::Partition ? lookOf(index) : ChipLook();
        look.isKeyed = input < beat.keyedSources || reel.handling == Handling::Combined;
        look.opacity = isFolded ? 0 : 1;
        m_chips << chip(idOf("sent", index), row, m_inSource.value(isFolded ? *row.foldsInto : index).topLeft(),
                        m_size, look);
    }
}

void ReelSketch::addQueued(int chip, QPointF topLeft) {
    const Chip& row = reel.chips[chip];
    const QRectF place = m_inLane[chip] = chipAt(topLeft);
    ChipLook look = lookOf(chip);
    look.opacity = beat.taken.contains(chip) && !look.isLit ? usedOpacity : 1;
    if (const auto source = m_inSource.constFind(chip); source != m_inSource.cend()) {
        look.entry = beat.phase == ShufflePhase::Partition ? source->topLeft() - topLeft : QPointF();
        SceneShape& way = m_curves.emplace_back(
            curve(idOf("way", chip), rightOf(*source), leftOf(place), inkOfInput(row.input)));
        way.lineWidth = look.isLit ? 2 : 1;
        way.opacity = look.isLit ? 1 : 0.3;
    }
    m_chips << scene::chip(idOf("queued", chip), row, topLeft, m_size, look);
}

void ReelSketch::addCallBox(int call) {
    const QList<int>& chips = reel.calls[call].chips;
    const QRectF rect = m_inLane.value(chips.first())
                            .united(m_inLane.value(chips.last()))
                            .adjusted(-6, -callPadding, 6, callPadding);
    const bool isCurrent =
        beat.call == call || (beat.phase == ShufflePhase::Group && beat.callsFound == call + 1);
    SceneShape& frame = m_frames.emplace_back(
        box(idOf("call", call), rect, isCurrent ? Ink::Reading : Ink::Outline, Ink::None, 8));
    frame.isDashed = !isCurrent;
    frame.lineWidth = isCurrent ? 1.5 : 1;
    if (const qint64 hidden = reel.calls[call].hiddenRows(); hidden > 0)
        m_chips << text(idOf("hidden", call), {rect.right() + 4, rect.bottom() - 16, 56, 14},
                        '+' + quantityText(hidden), {.ink = Ink::Muted, .pixels = 10});
}

void ReelSketch::addQueue(int lane, QPointF topLeft) {
    QList<int> found;
    QSet<int> lasts;
    for (int call = 0; call < beat.callsFound; ++call) {
        if (reel.calls[call].lane == lane) {
            found << call;
            lasts << reel.calls[call].chips.last();
        }
    }
    QPointF at = topLeft + QPointF(0, reel.calls.isEmpty() ? 0 : callPadding);
    for (const int chip : beat.lanes[lane]) {
        if (beat.arrived.contains(chip))
            addQueued(chip, at);
        at.ry() += m_size.pitch + (lasts.contains(chip) ? callGap(m_size) : 0);
    }
    for (const int call : std::as_const(found))
        addCallBox(call);
}

void ReelSketch::addCall(int call, QPointF topLeft) {
    for (int place = 0; const int chip : reel.calls[call].chips)
        addQueued(chip, topLeft + QPointF(0, callPadding + m_size.pitch * place++));
    addCallBox(call);
}

void ReelSketch::addInHand(int chip, QPointF topLeft) {
    const QRectF place = m_inHand[chip] = chipAt(topLeft);
    const QRectF before = m_inLane.value(chip, m_inSource.value(chip, place));
    const bool isLit = beat.lit.contains(chip);
    if (isLit && m_inLane.contains(chip))
        m_curves << curve(idOf("taking", chip), rightOf(before), leftOf(place),
                          inkOfInput(reel.chips[chip].input));
    m_chips << scene::chip(idOf("inHand", chip), reel.chips[chip], topLeft, m_size,
                           {.isLit = isLit, .entry = before.topLeft() - topLeft});
}

void ReelSketch::addReducer(QPointF topLeft, std::optional<int> lane) {
    const auto addWell = [&](const QString& name, const QString& title, const QList<int>& chips,
                             qsizetype room) {
        const QRectF well(topLeft, QSizeF(m_size.width + 2 * wellPadding, wellHeight(room, m_size)));
        m_frames << box(idOf(name, lane), well, Ink::Rule, Ink::Well, 8)
                 << text(idOf(name + "/title", lane),
                         {well.x() + wellPadding, well.y() + 3, m_size.width + 6, 18}, title,
                         {.ink = Ink::Muted, .pixels = 12, .isBold = true});
        for (int place = 0; const int chip : chips)
            addInHand(chip, topLeft + QPointF(wellPadding, wellTitle + m_size.pitch * place++));
        topLeft.ry() += well.height() + wellGap;
    };
    if (holdsRows(reel))
        addWell("held", heldTitle(reel), beat.held, mostHeld(reel, lane));
    if (streamsRows(reel))
        addWell("stream", "Streaming: " + reel.sources[reel.streamedInput.value_or(0)],
                beat.streamed ? QList{*beat.streamed} : QList<int>(), 1);
}

void ReelSketch::addRow(int index, const QRectF& rect, const QString& words) {
    using enum OutRow::Standing;
    const OutRow& row = reel.rows[index];
    const bool isFresh = index >= beat.rowsOut - beat.freshRows;
    const bool isBad = row.standing == Wrong || row.standing == Lost;
    Shapes shapes = {rowBox(idOf("row", index), rect, row.standing, isFresh, reel.isWrong)};
    Lettering lettering = rowLettering;
    lettering.ink = isBad ? Ink::Bad : Ink::Text;
    shapes << text(idOf("row/text", index), rect.adjusted(reel.isWrong ? 22 : 12, 0, -6, 0), words, lettering);
    if (isBad)
        shapes << text(idOf("row/mark", index), {rect.x() + 4, rect.y(), 15, rect.height()},
                       row.standing == Lost ? "−" : "×", {.ink = Ink::Bad, .isBold = true, .isCentred = true});
    for (const int part : isFresh ? row.madeFrom : QList<int>()) {
        const QRectF from = m_inHand.value(part, m_inLane.value(part));
        if (from.isNull())
            continue;
        SceneShape& link = m_curves.emplace_back(curve(idOf(phrase("made%1/", index), part), rightOf(from),
                                                       leftOf(rect), inkOfInput(reel.chips[part].input)));
        link.lineWidth = beat.freshRows > 1 ? 1.2 : 2;
        // A row that only passes on flies there, and one that is made appears.
        for (SceneShape& shape : shapes)
            shape.entry = m_inHand.isEmpty() ? from.topLeft() - rect.topLeft() : QPointF();
    }
    m_chips << shapes;
}

void ReelSketch::addRows(const QRectF& area, const std::function<bool(const OutRow&)>& test) {
    QList<int> rows;
    for (int index = 0; index < beat.rowsOut; ++index) {
        if (test(reel.rows[index]))
            rows << index;
    }
    if (rows.isEmpty())
        return;
    constexpr qreal gap = 12;
    const int down = std::max(static_cast<int>((area.height() + 1) / m_size.pitch), 2);
    const int across = std::max(static_cast<int>((area.width() + gap) / (m_size.rowWidth + gap)), 1);
    const qreal width = (area.width() + gap) / across - gap;
    int slot = 0;
    const auto nextPlace = [&] {
        const int column = slot / down;
        const int line = slot++ % down;
        return QRectF(area.left() + column * (width + gap), area.top() + line * m_size.pitch, width,
                      m_size.height());
    };
    if (const int room = down * across; rows.size() > room) {
        m_chips << text(idOf("earlier", rows.first()), nextPlace().adjusted(12, 0, 0, 0),
                        phrase("%1 before these", counted(rows.size() - room + 1, "row")),
                        {.ink = Ink::Muted, .pixels = 12});
        rows = rows.last(room - 1);
    }
    const QStringList texts = rowTextsOf(reel);
    for (const int index : std::as_const(rows))
        addRow(index, nextPlace(), texts[index]);
}

Gauge ReelSketch::gaugeReading() const {
    const Reel& plain = m_film.reels.first();
    const QString value = quantityText(beat.gauge);
    if (m_film.kind == FilmKind::Union)
        return {"Rows over an extra edge", beat.gauge, beat.isEnd ? plain.peak : plain.chips.size(), value,
                Ink::Reading};
    const ReducerCall* call = beat.call ? &reel.calls[*beat.call] : nullptr;
    const qint64 own = call ? call->peakRowsHeld : reel.peak;
    Gauge reading{beat.isEnd ? "Most rows in memory" : "Rows in memory", beat.gauge, own, value, Ink::Reading};
    if (&plain == &reel)
        return reading;
    const qint64 other = call ? call->plainPeak.value_or(0) : plain.peak;
    reading.top = std::max(own, other);
    reading.ink = other > own && !reel.isWrong ? Ink::Good : Ink::Muted;
    if (other > own)
        reading.text = phrase("%1; %2 holds %3", value, m_film.joins() ? "a plain join" : "the plain way",
                              quantityText(other));
    return reading;
}

void ReelSketch::addGauge(const QRectF& area, qreal slack) {
    const Gauge reading = gaugeReading();
    m_chips << gauge(idOf("gauge"), reading,
                     area.adjusted(-std::clamp(reading.width() - area.width(), 0.0, slack), 0, 0, 0));
}

void ReelSketch::addLegend(QPointF topLeft, qreal width) {
    m_chips << legend(reel, beat, topLeft, width);
}

} // namespace pigscope::scene
