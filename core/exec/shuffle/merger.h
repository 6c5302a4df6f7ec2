#pragma once

#include "core/exec/shuffle/sort_buffer.h"
#include "core/values/memory/spool.h"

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
        /// Empty once the run has ended.
        Bytes key;
        uint64_t prefix = 0;

        void advance();
    };

    [[nodiscard]] bool precedes(size_t left, size_t right) const;
    size_t playOff(size_t node);

    std::vector<Spool> m_runs;
    std::vector<Cursor> m_cursors;
    /// A tournament tree: the run that lost at each node.
    std::vector<size_t> m_losers;
    size_t m_winner = 0;
    bool m_started = false;
};

/// The records as one run.
Spool collectRun(SortedRecords& records, RunResources& resources);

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
