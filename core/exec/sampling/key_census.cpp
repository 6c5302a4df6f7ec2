#include "core/exec/sampling/key_census.h"

#include "core/exec/files/file_splits.h"
#include "core/exec/files/store_index.h"
#include "core/exec/operators/packagers.h"
#include "core/exec/prepare/preparation.h"
#include "core/exec/tasks/scheduler.h"

#include <QSet>

#include <cmath>

namespace pigscope::exec {
namespace {

QSet<StageId> ancestorsOfAll(const Plan& plan, QList<StageId> open) {
    QSet<StageId> found;
    while (!open.isEmpty()) {
        for (const StageId& earlier : plan.predecessors(open.takeLast())) {
            if (!found.contains(earlier))
                found << earlier, open << earlier;
        }
    }
    return found;
}

/// The plan as far as the last Packages, so that a function further on cannot stand in the way.
Plan planUpTo(const Plan& whole, const QSet<StageId>& targets, const QSet<StageId>& ancestors) {
    const QSet<StageId> needed = ancestors + targets;
    Plan plan = whole;
    for (const Stage* stage : whole.stages()) {
        if (!needed.contains(stage->id)) {
            plan.remove(stage->id);
            continue;
        }
        plan.edit(stage->id, [&](Stage& kept) {
            if (!ancestors.contains(kept.id))
                kept.body = {*packageOf(kept)};
            editOperators(kept, Reach::Rows, [&](Operator& op) {
                op.writesTo.removeIf([&](const StageId& to) { return !needed.contains(to); });
            });
        });
    }
    return plan;
}

/// Keeps the records that it gives, as one run.
class RecordedMerge final : public SortedRecords {
public:
    RecordedMerge(Merger& merger, Spool* copy) : m_merger(merger), m_copy(copy) {}

    bool next(Bytes& record) override {
        const bool hasRecord = m_merger.next(record);
        if (hasRecord && m_copy)
            m_copy->add(record);
        return hasRecord;
    }

private:
    Merger& m_merger;
    Spool* m_copy;
};

class HistogramBuilder {
public:
    HistogramBuilder(const Shuffle& shuffle, const QList<KeyHistogram::Input>& inputs)
        : m_shuffle(shuffle), m_histogram{inputs}, m_worst(inputs.size()) {}

    void count(GroupInput& group) {
        constexpr qsizetype keptKeys = 3;
        while (group.next()) {
        }
        m_key.rows.clear();
        for (qsizetype input = 0; const qint64 seen : group.rowsByInput()) {
            KeyHistogram::Input& counted = m_histogram.inputs[input++];
            counted.rowsRead += seen;
            // A key that was seen once may well be unique, so only its repeats are scaled up.
            m_key.rows << (seen == 0 ? 0 : 1 + std::llround(static_cast<double>(seen - 1) / counted.share));
        }
        for (int streamed = 0; streamed < m_worst.size(); ++streamed) {
            QList<KeyHistogram::Key>& worst = m_worst[streamed];
            if (m_key.rowsHeld(streamed) <= (worst.size() == keptKeys ? worst.last().rowsHeld(streamed) : 0))
                continue;
            worst << KeyHistogram::Key{m_shuffle.keyText(group.key()), m_key.rows};
            std::ranges::stable_sort(worst, std::greater(),
                                     [&](const KeyHistogram::Key& key) { return key.rowsHeld(streamed); });
            worst.resize(std::min(worst.size(), keptKeys));
        }
    }

    KeyHistogram finish() {
        for (const QList<KeyHistogram::Key>& keys : std::as_const(m_worst)) {
            for (const KeyHistogram::Key& key : keys) {
                if (std::ranges::none_of(m_histogram.keys, [&](const auto& known) {
                        return known.text == key.text && known.rows == key.rows;
                    }))
                    m_histogram.keys << key;
            }
        }
        return m_histogram;
    }

private:
    const Shuffle& m_shuffle;
    KeyHistogram m_histogram;
    KeyHistogram::Key m_key;
    /// For each input, the keys that hold the most while it streams.
    QList<QList<KeyHistogram::Key>> m_worst;
};

class KeyCensus {
public:
    KeyCensus(const Plan& plan, const QList<StageId>& stages, const RunOptions& options)
        : m_targets(stages.begin(), stages.end()), m_ancestors(ancestorsOfAll(plan, stages)),
          m_plan(prepare(planUpTo(plan, m_targets, m_ancestors)).plan), m_stores(m_plan),
          m_resources(options.memoryBytes, options.spillFolder, options.cancel),
          m_flow(m_plan, options, locateInputs(m_plan, plan, options.data).files) {
        for (const Stage* stage : m_plan.stages()) {
            for (const Operator* load : operatorsOfKind<ops::Load>(*stage)) {
                const InputSize size = m_sizes[load] =
                    sizeOfInput(m_flow.filesOf(load->as<ops::Load>()->path), storageFormatOf(*load), options);
                m_readsAll = m_readsAll && size.bytesRead == size.bytes;
            }
        }
    }

    QHash<StageId, KeyHistogram> take() {
        std::map<int, std::vector<Phase>> waves;
        for (const Phase& phase : m_flow.phases)
            waves[phase.wave].push_back(phase);
        QHash<StageId, KeyHistogram> histograms;
        for (const auto& [number, wave] : waves) {
            std::vector<Phase> needed;
            for (const Phase& phase : wave) {
                const StageId& id = phase.stage->id;
                if (phase.kind != Phase::Kind::Map && m_targets.contains(id))
                    histograms[id] = histogramOf(*m_flow.shuffleInto(id));
                if (phase.kind == Phase::Kind::Map || m_ancestors.contains(id))
                    needed.push_back(phase);
            }
            runPhases(needed, m_flow, m_resources, nullptr, [](const Phase&, const Tally&) {});
        }
        return histograms;
    }

private:
    /// A reducer that is still to run gets its rows back.
    KeyHistogram histogramOf(Shuffle& shuffle) {
        QList<KeyHistogram::Input> inputs(shuffle.sortOrder.size());
        for (const ShuffleInput& input : shuffleInputs(m_plan, shuffle.stage)) {
            const Sender& sender = input.rearranges.first();
            inputs[shuffle.senders[sender.op].input].share = m_readsAll ? 1 : shareBehind(sender);
        }
        HistogramBuilder histogram(shuffle, inputs);
        SpillTally spills;
        for (int partition = 0; partition < shuffle.runs.partitions(); ++partition) {
            Merger merger(shuffle.runs.take(partition), m_resources, spills);
            Spool copy(m_resources);
            RecordedMerge records(merger, m_ancestors.contains(shuffle.stage.id) ? &copy : nullptr);
            for (GroupInput group(records, shuffle, m_resources); group.nextGroup();)
                histogram.count(group);
            copy.close();
            shuffle.runs.add({}, partition, std::move(copy));
        }
        return histogram.finish();
    }

    /// The share that was read of the files that a sender's rows come from.
    [[nodiscard]] double shareBehind(const Sender& sender) const {
        QList<const Operator*> loads =
            operatorsOfKind<ops::Load>(sender.upstream.isEmpty() ? *sender.op : *sender.upstream.last());
        if (loads.isEmpty() || usesTemporaryFile(*loads.first())) {
            const PlanStore writer =
                loads.isEmpty()
                    ? PlanStore()
                    : m_stores.writersOf(loads.first()->as<ops::Load>()->path, sender.stage).value(0);
            const StageId& last = writer.stage ? writer.stage->id : sender.stage;
            for (const StageId& earlier : ancestorsOfAll(m_plan, {last}) + QSet{last})
                loads << operatorsOfKind<ops::Load>(m_plan.stage(earlier));
        }
        InputSize all;
        for (const Operator* load : std::as_const(loads))
            all = {all.bytes + m_sizes[load].bytes, all.bytesRead + m_sizes[load].bytesRead};
        return all.share();
    }

    const QSet<StageId> m_targets;
    const QSet<StageId> m_ancestors;
    const Plan m_plan;
    const StoreIndex m_stores;
    RunResources m_resources;
    Dataflow m_flow;
    QHash<const Operator*, InputSize> m_sizes;
    bool m_readsAll = true;
};

} // namespace

QHash<StageId, KeyHistogram> takeKeyCensus(const Plan& plan, const QList<StageId>& stages,
                                           const RunOptions& options) {
    return KeyCensus(plan, stages, options).take();
}

} // namespace pigscope::exec
