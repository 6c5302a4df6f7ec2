#include "core/exec/operators/reducer.h"

#include "core/exec/operators/packagers.h"
#include "core/exec/shuffle/odd_keys.h"
#include "core/facts/run_needs.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/run_error.h"

namespace pigscope::exec {
namespace {

class Reducer {
public:
    Reducer(const Chain& chain, const Shuffle& shuffle, Task& task, GroupState& group)
        : m_shuffle(shuffle), m_arena(task.context.arena), m_group(group), m_processors(chain, task, group) {
        const Operator& package = *chain.first();
        const qsizetype branches = shuffle.hasBranches() ? chain.value(1, &package)->nested.size() : 1;
        for (int branch = 0; branch < branches; ++branch)
            m_packagers.push_back(makePackager(package, shuffle, branch, task.context, group));
    }

    /// Packages the input's current group. False once no further row is wanted.
    bool feed(GroupInput& input) {
        const ArenaScope scope(m_arena);
        m_group.key = input.key();
        if (const char* start = m_group.key.data(); m_shuffle.hasBranches())
            m_group.branch = takeLength(start);
        Packager& packager = *m_packagers[m_group.branch];
        const Value key = m_shuffle.keyOf(m_group.key, m_arena);
        m_group.spelledKey = hasSpelling(key) ? SpelledKey::in(input.firstValue(), m_arena) : Value();
        packager.attach(m_group.spelledKey.isNull() ? key : m_group.spelledKey, input);
        for (Row row; packager.next(row);) {
            if (!m_processors.push(row))
                return false;
        }
        return true;
    }

    void finish() { m_processors.finish(); }

private:
    const Shuffle& m_shuffle;
    Arena& m_arena;
    GroupState& m_group;
    ProcessorChain m_processors;
    std::vector<std::unique_ptr<Packager>> m_packagers;
};

/// Whether the key has an empty bag, and is kept unless that input is INNER.
bool dependsOnInner(const GroupInput& input, const QList<bool>& flattened) {
    bool hasEmptyBag = false;
    for (qsizetype bag = 0; bag < flattened.size(); ++bag) {
        const bool isEmpty = input.rowsByInput()[static_cast<size_t>(bag)] == 0;
        if (isEmpty && flattened[bag])
            return false;
        hasEmptyBag = hasEmptyBag || isEmpty;
    }
    return hasEmptyBag;
}

void countKey(const GroupInput& input, const Shuffle& shuffle, StageCounters& counters) {
    ++counters.keys;
    const QList<HotKey>& hottest = counters.hottestKeys;
    if (hottest.size() == hottestKeyCount && input.rows() <= hottest.last().rows)
        return;
    const std::vector<qint64>& byInput = input.rowsByInput();
    addHotKey(counters.hottestKeys,
              {shuffle.keyText(input.key()), input.rows(), {byInput.begin(), byInput.end()}});
}

void countKeyInFull(const GroupInput& input, const Shuffle& shuffle, KeyCounts& counts) {
    const std::vector<qint64>& byInput = input.rowsByInput();
    const bool holdsNull = InputByte::keyHoldsNull(input.key());
    counts.inputs.resize(std::ssize(byInput));
    double pairs = 1;
    for (size_t index = 0; KeyCounts::Input & counted : counts.inputs) {
        counted.rows += byInput[index];
        counted.rowsWithNullKey += holdsNull ? byInput[index] : 0;
        counted.bytes = input.bytesOf(index);
        pairs *= static_cast<double>(byInput[index++]);
    }
    counts.pairs += pairs;
    if (input.rows() >= KeyCounts::leastRowsOfKey)
        counts.addKey(
            {shuffle.keyText(input.key()), input.rows(), {byInput.begin(), byInput.end()}, holdsNull});
}

} // namespace

void reduce(int partition, const Chain& chain, Shuffle& shuffle, Task& task) {
    std::optional<TraceRecorder::ReducerTap> tap =
        task.trace ? task.trace->tapReducer(task, partition) : std::nullopt;
    const bool forEachFollows =
        chain.size() > 1 && chain[1]->is<ops::ForEach>() && !chain[0]->isPackage(ops::Packager::Join);
    Meter& results = task.meterOf(*chain[forEachFollows ? 1 : 0]);
    if (tap)
        results.observe([&](Row row) { tap->emitted(row); });

    GroupState group{.batches = shuffle.batches ? &*shuffle.batches : nullptr};
    Reducer reducer(chain, shuffle, task, group);
    Merger merger(shuffle.runs.take(partition), task.context.resources, task.context.spills);
    const std::unique_ptr<SortedRecords> watched = watchScales(merger, shuffle, task.context);
    GroupInput input(watched ? *watched : merger, shuffle, task.context.resources, tap ? &*tap : nullptr);
    const QList<bool> flattened = flattenedBagsOf(shuffle.stage, shuffle.sortOrder.size());
    for (bool wanted = true; wanted && input.nextGroup();) {
        if (tap)
            tap->beginGroup(input.key());
        wanted = reducer.feed(input);
        if (dependsOnInner(input, flattened))
            throw RunError{questionAbout(task.flow.plan, *chain.first())};
        countKey(input, shuffle, task.tally.stage);
        if (task.flow.options.countsKeys)
            countKeyInFull(input, shuffle, task.tally.stage.keyCounts[static_cast<int>(group.branch)]);
        if (tap)
            tap->endGroup();
    }
    reducer.finish();
    results.observe({});
    task.tally.stage.peakRowsHeld = input.peakRows();
    task.tally.stage.peakBytesHeld = input.peakBytes();
    if (tap)
        tap->finish();
}

void combine(SortedRecords& records, const Chain& chain, const Shuffle& shuffle, Task& task,
             GroupState& group) {
    Reducer reducer(chain, shuffle, task, group);
    for (GroupInput input(records, shuffle, task.context.resources);
         input.nextGroup() && reducer.feed(input);) {
    }
    reducer.finish();
}

} // namespace pigscope::exec
