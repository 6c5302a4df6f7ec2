// The verdict: which rows are wrong, and the last sentence.

#include "core/base/wording.h"
#include "core/film/reels.h"

#include <QSet>

namespace pigscope::film {
namespace {

QByteArray keyOfCall(const Reel& reel, int call) {
    return reel.chips[reel.calls[call].chips.first()].keyBytes.chopped(1);
}

/// The keys of which the reel lacks some rows, going in or coming out.
QSet<QByteArray> keysShownInPart(const Reel& reel) {
    QSet<QByteArray> keys;
    for (int call = 0; call < reel.calls.size(); ++call) {
        if (reel.calls[call].hiddenRows() > 0 ||
            std::ranges::count(reel.rows, std::optional(call), &OutRow::call) != reel.calls[call].rowsOut)
            keys << keyOfCall(reel, call);
    }
    return keys;
}

QString damageText(const Damage& damage) {
    QStringList parts;
    if (damage.lost > 0)
        parts << rowsText(damage.lost) + (damage.lost == 1 ? " is lost" : " are lost");
    if (damage.extra > 0)
        parts << rowsText(damage.extra) + " should not be there";
    return (damage.isOfOutputs ? "in the script's output, " : "") + listed(parts);
}

QString causeOfDamage(ShuffleFault fault) {
    switch (fault) {
    case ShuffleFault::None: return "The rule was forced past a criterion.";
    case ShuffleFault::PartitionerReadsIndex: return "Rows with equal keys went to different reducers.";
    case ShuffleFault::SortIgnoresIndex: return "The stream began before all the held rows had come.";
    case ShuffleFault::GroupingReadsIndex: return "No call had rows of more than one input.";
    }
    Q_UNREACHABLE();
}

QString causeOfLuck(const Reel& reel, ShuffleFault fault) {
    if (fault == ShuffleFault::SortIgnoresIndex)
        return reel.streamedInput ? "by luck: no held row came late"
                                  : "because all of a key's rows are held, in whatever order";
    if (fault == ShuffleFault::PartitionerReadsIndex)
        return reel.lanes.size() == 1 ? "because there is only one reducer; a second would show the fault"
                                      : "by luck: no matching rows were parted";
    return "only because no rows had to meet";
}

QString summaryOf(const Reel& reel, const Footage& footage, std::optional<qint64> plainPeak) {
    if (reel.handling == Handling::VertexGroup)
        return "Done. No row was copied to a vertex in between, and the group ran no task.";
    if (reel.handling == Handling::UnionVertex)
        return phrase("Done. %1 crossed an edge, and %2 ran, to merge them.", rowsText(reel.peak),
                      counted(reel.lanes.size(), "more task"));
    if (reel.handling == Handling::TableInMap)
        return phrase("Done, with no shuffle and no sort. The price is %1 in the memory of every task.",
                      rowsText(reel.peak));
    const QString held =
        phrase("At most %1 in memory at once", rowsText(reel.peak) + (reel.peak == 1 ? " was" : " were"));
    const QString shuffled = rowsText(footage.run.counters.stages.value(footage.take.stage).rowsShuffled);
    if (!plainPeak)
        return phrase("Done, with %1 shuffled. %2.", shuffled, held);
    return phrase("Done, with %1 shuffled. %2; the plain way holds %3.", shuffled, held,
                  *plainPeak == reel.peak ? "as many" : quantityText(*plainPeak));
}

} // namespace

Damage markRows(Reel& reel, const Reel& sound) {
    const QSet<QByteArray> inPart = keysShownInPart(reel) + keysShownInPart(sound);
    QList<OutRow> wanted = sound.rows;
    wanted.removeIf([&](const OutRow& row) { return inPart.contains(keyOfCall(sound, row.call.value())); });
    Damage damage;
    for (OutRow& row : reel.rows) {
        if (inPart.contains(keyOfCall(reel, row.call.value()))) {
            row.standing = OutRow::Standing::Unchecked;
        } else if (const auto same = std::ranges::find(wanted, row.cells, &OutRow::cells);
                   same != wanted.end()) {
            wanted.removeAt(same - wanted.begin());
        } else {
            row.standing = OutRow::Standing::Wrong;
            ++damage.extra;
        }
    }
    for (const OutRow& row : std::as_const(wanted))
        reel.rows << OutRow{.lane = row.lane, .cells = row.cells, .standing = OutRow::Standing::Lost};
    damage.lost = wanted.size();
    return damage;
}

void tellEnding(Reel& reel, const Footage& footage, const Damage& damage, std::optional<qint64> plainPeak) {
    const ShuffleFault fault = footage.film.wishes.fault;
    reel.isWrong = damage.any();
    const QString sentence =
        reel.isWrong ? phrase("Wrong, and with no error: %1. %2", damageText(damage), causeOfDamage(fault))
        : fault != ShuffleFault::None ? phrase("The rows are right all the same, %1.", causeOfLuck(reel, fault))
                                      : summaryOf(reel, footage, plainPeak);
    Beat& beat = BeatWriter(reel).add(ShufflePhase::Reduce, Ending, sentence);
    beat.isEnd = true;
    beat.call.reset();
    beat.callsEnded = static_cast<int>(reel.calls.size());
    beat.held.clear();
    beat.gauge = reel.peak;
    beat.rowsOut = static_cast<int>(reel.rows.size());
}

} // namespace pigscope::film
