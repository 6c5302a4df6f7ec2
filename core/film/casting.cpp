// Who is in the film of a shuffle by key: its chips, its calls, and the code that reads the key.

#include "core/base/wording.h"
#include "core/film/reels.h"
#include "core/plan/inputs.h"

namespace pigscope::film {
namespace {

/// The executor ships whole rows, and a chip shows the key's fields once.
QStringList withoutKey(QStringList cells, const QString& key) {
    if (!cells.removeOne(key) && key.startsWith('(') && key.endsWith(')')) {
        for (const QString& part : key.sliced(1, key.size() - 2).split(','))
            cells.removeOne(part);
    }
    return cells;
}

QString secondaryText(const QList<SortColumn>& columns, const QStringList& cells) {
    QStringList parts;
    for (const SortColumn& column : columns)
        parts << cells.mid(column.column.value_or(0), column.toEnd ? -1 : 1);
    return fieldsText(parts, ",");
}

Chip chipOf(const TracedRow& row, const QList<SortColumn>& secondaryKey, bool holdsPartials) {
    const QString key = row.key.value_or(QString());
    Chip chip{.input = row.input,
              .lane = row.partition.value_or(0),
              .key = !key.isEmpty()     ? fieldsText({key})
                     : row.keyHoldsNull ? "null"
                                        : "''",
              .keyHoldsNull = row.keyHoldsNull,
              .cells = row.cells,
              .keyBytes = row.keyBytes,
              .secondaryBytes = row.secondaryBytes};
    QStringList value = withoutKey(row.cells, key);
    if (!row.secondaryBytes.isEmpty()) {
        chip.secondaryKey = secondaryText(secondaryKey, row.cells);
        value.removeOne(chip.secondaryKey);
    }
    for (QString& cell : value) {
        if (holdsPartials && cell.startsWith('(') && cell.endsWith(')'))
            cell = cell.sliced(1, cell.size() - 2);
    }
    chip.value = fieldsText(value);
    return chip;
}

/// A skewed join's second input sends one row to each reducer of a hot key, one straight after another.
void markCopies(QList<Chip>& chips) {
    QList<int> lanes;
    for (int at = 0, first = 0; at < chips.size(); ++at) {
        Chip& chip = chips[at];
        if (at > 0 && chip.input == 1 && chips[first].input == 1 && chip.cells == chips[first].cells &&
            !lanes.contains(chip.lane)) {
            chip.copyOf = first;
        } else {
            first = at;
            lanes.clear();
        }
        lanes << chip.lane;
    }
}

void castUncombined(Reel& reel, const ShuffleTrace& trace) {
    constexpr qsizetype mostChips = 16;
    const qsizetype share = trace.uncombined.size() <= mostChips
                                ? mostChips
                                : std::max<qsizetype>(mostChips / trace.rows.size(), 1);
    QList<qsizetype> folded(trace.rows.size());
    for (const TracedRow& early : trace.uncombined) {
        const auto result = static_cast<int>(std::ranges::find_if(trace.rows,
                                                                  [&](const TracedRow& row) {
                                                                      return row.from == early.from &&
                                                                             row.task == early.task &&
                                                                             row.keyBytes == early.keyBytes;
                                                                  }) -
                                             trace.rows.begin());
        reel.chips[result].isPartial = true;
        if (folded[result]++ < share)
            reel.chips.emplace_back(chipOf(early, {}, true)).foldsInto = result;
    }
}

KeyUse partitionerUse(const Film& film) {
    if (film.wishes.fault == ShuffleFault::PartitionerReadsIndex)
        return {true, false, film.keyName + " and input: equal keys may part", true};
    return {.note = film.keyName + (film.kind == FilmKind::Sort         ? " alone: each reducer has a range"
                                    : film.kind == FilmKind::SkewedJoin ? " alone: a hot key is spread"
                                                                        : " alone: equal keys meet")};
}

KeyUse sortUse(const Film& film, const Reel& reel) {
    if (film.wishes.fault == ShuffleFault::SortIgnoresIndex)
        return {false, false, film.keyName + " alone: the inputs mix", true};
    if (reel.streamedInput)
        return {true, false,
                phrase("%1, then input: %2 comes last", film.keyName, reel.sources[*reel.streamedInput])};
    if (std::ranges::any_of(reel.chips, [](const Chip& chip) { return !chip.secondaryBytes.isEmpty(); }))
        return {reel.sources.size() > 1, true, film.keyName + ", then the secondary key"};
    return {.note = film.keyName + " alone: equal keys lie together"};
}

KeyUse groupingUse(const Film& film) {
    if (film.wishes.fault == ShuffleFault::GroupingReadsIndex)
        return {true, false, film.keyName + " and input: a call for each pair", true};
    return {.note = phrase("%1 alone: one call for each %1", film.keyName)};
}

} // namespace

Reel castShuffle(const Footage& footage) {
    const ShuffleTrace& trace = footage.trace();
    Reel reel{.title = footage.take.title, .handling = footage.take.handling};
    for (const QString& input : trace.inputs)
        reel.sources << oneLine(input, 24);
    // A combiner's first step goes by the name of the aggregate.
    if (!footage.film.reels.isEmpty())
        reel.sources = footage.film.reels.first().sources;
    for (int lane = 0; lane < trace.partitions; ++lane)
        reel.lanes << phrase("Reducer %1", lane);
    if (reel.handling == Handling::Streamed)
        reel.streamedInput = trace.streamedInput;
    const QList<SortColumn> secondaryKey = secondaryKeyOf(footage.take.plan, footage.stage());
    for (const TracedRow& row : trace.rows)
        reel.chips << chipOf(row, secondaryKey, reel.handling == Handling::Combined);
    if (footage.film.kind == FilmKind::SkewedJoin)
        markCopies(reel.chips);
    castUncombined(reel, trace);
    for (const TracedGroup& group : trace.groups)
        reel.calls << ReducerCall{group.partition, group.rows, group.rowsByInput, group.peakRowsHeld,
                                  group.rowsOut};
    reel.keyUses = {partitionerUse(footage.film), sortUse(footage.film, reel), groupingUse(footage.film)};
    reel.peak = footage.run.counters.stages.value(footage.take.stage).peakRowsHeld;
    return reel;
}

} // namespace pigscope::film
