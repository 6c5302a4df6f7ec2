// A replicated join has no shuffle to trace, so its film is made from the first rows of its operators.

#include "core/base/wording.h"
#include "core/film/reels.h"
#include "core/plan/inputs.h"
#include "core/plan/vertex_groups.h"

namespace pigscope::film {
namespace {

constexpr qsizetype mostProbes = 6;
constexpr qsizetype mostTableChips = 4;

/// The join itself for its first input, and then what writes each table.
QList<Sender> feedersOf(const Plan& plan, const Stage& stage, const Operator& join) {
    QList<Sender> feeders;
    const auto addFirst = [&](const Stage& in, const std::function<bool(const Operator&)>& test) {
        feeders << (sendersIn(in.id, in.map, test) + sendersIn(in.id, in.body, test)).mid(0, 1);
    };
    addFirst(stage, [&](const Operator& op) { return op.id == join.id; });
    for (const StageId& source : join.readsFrom)
        addFirst(plan.stage(verticesOf(plan, {source}).first()),
                 [&](const Operator& op) { return op.writesTo.contains(stage.id); });
    for (const QString& path : join.readsFrom.isEmpty() ? join.as<ops::Join>()->tables : QStringList()) {
        for (const StageId& earlier : plan.predecessors(stage.id))
            addFirst(plan.stage(earlier), [&](const Operator& op) {
                return op.is<ops::Store>() && op.as<ops::Store>()->path == path;
            });
    }
    return feeders;
}

/// What each of the first rows gave: a joined row begins with its fields, and equal rows give equal shares.
QList<TextRows> resultsOf(const TextRows& probes, const OperatorCounters& joined) {
    QList<TextRows> results;
    for (qsizetype probe = 0, next = 0; probe < std::min(probes.size(), mostProbes); ++probe) {
        const QStringList& cells = probes[probe];
        qsizetype matches = 0;
        while (next + matches < joined.samples.size() &&
               joined.samples[next + matches].mid(0, cells.size()) == cells)
            ++matches;
        if (next + matches == joined.samples.size() && joined.rows > joined.samples.size())
            break;
        qsizetype twins = 1;
        while (probe + twins < probes.size() && probes[probe + twins] == cells)
            ++twins;
        results << joined.samples.mid(next, matches / twins);
        next += matches / twins;
    }
    return results;
}

bool hasFieldsOf(const QStringList& joined, qsizetype start, const QStringList& cells) {
    return std::search(joined.begin() + std::min(start, joined.size()), joined.end(), cells.begin(),
                       cells.end()) != joined.end();
}

} // namespace

Result<Reel> mapJoinReel(const Footage& footage, const Operator& join) {
    Reel reel{.title = footage.take.title, .handling = Handling::TableInMap, .streamedInput = 0};
    QList<OperatorCounters> inputs;
    for (const Sender& feeder : feedersOf(footage.take.plan, footage.stage(), join)) {
        reel.sources << oneLine(aliasesOf(footage.take.plan, feeder).first(), 24);
        inputs << footage.run.counters.operators.value(feeder.producer() ? feeder.producer()->id
                                                                         : OperatorId());
    }
    if (inputs.size() < 2)
        return failure({}, "the plan does not show which of its stages writes the join's table");
    const QList<TextRows> results =
        resultsOf(inputs.first().samples, footage.run.counters.operators.value(join.id));
    const auto addChip = [&](int input, const QStringList& cells) {
        reel.chips << Chip{.input = input, .value = fieldsText(cells), .cells = cells};
        return static_cast<int>(reel.chips.size()) - 1;
    };
    QList<int> probes;
    TextRows joined;
    for (qsizetype probe = 0; probe < results.size(); ++probe) {
        probes << addChip(0, inputs.first().samples[probe]);
        joined << results[probe];
    }
    const qsizetype width = inputs.first().samples.value(0).size();
    QList<int> table;
    for (int input = 1; input < inputs.size(); ++input) {
        TextRows rows = inputs[input].samples;
        if (rows.size() > mostTableChips) {
            std::stable_partition(rows.begin(), rows.end(), [&](const QStringList& cells) {
                return std::ranges::any_of(
                    joined, [&](const QStringList& row) { return hasFieldsOf(row, width, cells); });
            });
        }
        for (const QStringList& cells : rows.mid(0, mostTableChips))
            table << addChip(input, cells);
        reel.peak += inputs[input].rows;
    }
    const QString& large = reel.sources.first();
    const QString tables = listed(reel.sources.mid(1));
    reel.lanes = {"Each task of " + large};

    BeatWriter beats(reel);
    beats
        .add(ShufflePhase::Map, Reading,
             phrase("A replicated join has no shuffle: the %1 of %2 stay in the tasks that have them.",
                    rowsText(inputs.first().rows), large))
        .lanes = {probes};
    Beat& copying =
        beats.add(ShufflePhase::Partition, Sending,
                  phrase("Every task gets a copy of all of %1, %2, and keeps it in a hash table by key.",
                         tables, rowsText(reel.peak)));
    copying.arrived = probes;
    copying.held = copying.lit = table;
    copying.gauge = reel.peak;
    for (const int probe : std::as_const(probes)) {
        const qsizetype count = results[probe].size();
        Beat& beat =
            beats.add(ShufflePhase::Reduce, FirstCall,
                      phrase("%1 looks its key up in the table, and gives %2.",
                             capitalized(nameOf(reel.chips[probe])), count == 0 ? "no row" : rowsText(count)));
        beat.streamed = probe;
        beat.lit = {probe};
        beat.taken << probe;
        for (const QStringList& cells : results[probe].mid(0, mostTableChips)) {
            QList<int> parts = table;
            parts.removeIf([&](int chip) { return !hasFieldsOf(cells, width, reel.chips[chip].cells); });
            reel.rows << OutRow{.cells = cells, .madeFrom = parts << probe};
            ++beat.rowsOut;
            ++beat.freshRows;
        }
    }
    return reel;
}

} // namespace pigscope::film
