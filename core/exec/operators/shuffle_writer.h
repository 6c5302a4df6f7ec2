#pragma once

#include "core/exec/shuffle/combining_table.h"
#include "core/exec/shuffle/sort_buffer.h"
#include "core/exec/tasks/task.h"
#include "core/exec/tasks/trace_recorder.h"

#include <deque>

namespace pigscope::exec {

/// Sorts what one task sends to one Package. Each time its memory is full it writes a run for each partition,
/// through the combiner if there is one.
class ShuffleWriter final : public Writer {
public:
    ShuffleWriter(Task& task, Shuffle& shuffle, const Operator* writer);

    /// What travels with a key.
    struct Payload {
        /// With none, the key travels alone.
        const Row* row = nullptr;
        /// Null unless the key has a spelling.
        Value spelledKey = {};
        /// Null unless a table can do the combiner's work.
        const Folds* folds = nullptr;
    };

    /// For the payloads of one sender. They last as long as the writer.
    const Folds* foldsFor(const ShuffleSender& sender);
    void write(int partition, Bytes key, const Payload& payload);
    void close() override;

private:
    bool addToTable(int partition, Bytes key, const Payload& payload);
    void addToSort(int partition, Bytes key, const Payload& payload, TraceRecorder::SenderTap* tap);
    void appendValue(const Payload& payload, Buffer& out) const;
    void traceFolded(int partition, Bytes key, const Payload& payload);
    void drainTable();
    void writeRuns();
    Spool combined(SortedRecords& sorted, int partition);

    Task& m_task;
    Shuffle& m_shuffle;
    const Combiner& m_combiner;
    BagShelf& m_shelf;
    size_t m_room;
    Traffic m_traffic;
    std::deque<Folds> m_folds;
    CombiningTable m_table;
    /// Once it has turned a row away, all later ones are sorted.
    bool m_usesTable = true;
    SortBuffer m_buffer;
    std::optional<TraceRecorder::SenderTap> m_tap;
};

} // namespace pigscope::exec
