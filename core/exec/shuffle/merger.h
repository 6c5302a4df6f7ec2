#pragma once

#include "core/exec/shuffle/sort_buffer.h"
#include "core/values/memory/spool.h"

#include <concepts>
#include <functional>

namespace pigscope::exec {

/// Merges sorted runs. Records with equal keys come in the order of their runs.
class Merger final : public SortedRecords {
public:
    /// Too many runs to read at once are first merged into fewer.
    Merger(std::vector<Spool> runs, RunResources& resources, SpillTally& spills);

    bool next(Bytes& record) override;

private:
    struct Cursor {
        Spool::Reader reader;
        Bytes record;
        Bytes key;
    };
    /// A run's next record, with all that most comparisons need.
    struct Contender {
        uint64_t prefix = 0;
        /// With `ended` added once it has no more.
        uint64_t run = 0;
    };
    static constexpr size_t ended = size_t{1} << 31;

    Contender advance(size_t run);
    [[nodiscard]] bool hasLongKey(Contender contender) const;
    [[nodiscard]] bool precedes(Contender left, Contender right) const;
    Contender playOff(size_t node);

    std::vector<Spool> m_runs;
    std::vector<Cursor> m_cursors;
    /// A tournament tree: who lost at each node.
    std::vector<Contender> m_losers;
    Contender m_winner;
    bool m_started = false;
};

/// The records as one run.
template <std::derived_from<SortedRecords> Records>
Spool collectRun(Records& records, RunResources& resources) {
    Spool run(resources);
    for (Bytes record; records.next(record);)
        run.add(record);
    run.close();
    return run;
}

/// Sorts any number of records by key, in a task's share of memory.
class ExternalSorter {
public:
    ExternalSorter(RunResources& resources, SpillTally& spills) : m_resources(resources), m_spills(spills) {}

    template <typename WriteValue>
    void add(Bytes key, WriteValue writeValue) {
        m_buffer.add(0, key, writeValue);
        if (m_buffer.memory() >= m_resources.shares().sortBuffer)
            endRun();
    }

    /// Gives the records in order for as long as `visit` returns true, and leaves the sorter empty.
    void drain(const std::function<bool(ShuffleRecord)>& visit);

private:
    void endRun();

    RunResources& m_resources;
    SpillTally& m_spills;
    SortBuffer m_buffer;
    std::vector<Spool> m_runs;
};

} // namespace pigscope::exec
