#pragma once

#include "core/exec/counters.h"

#include <optional>

/// A few rows followed through one stage's input, recorded from a real run.
namespace pigscope {

/// A wrong way to read a shuffle's key, which is (key, input index).
enum class ShuffleFault {
    None,
    PartitionerReadsIndex,
    /// Rows with equal keys then stay in the order of their arrival, with the senders running side by side.
    SortIgnoresIndex,
    GroupingReadsIndex,
};

/// A fault that is put on purpose into the shuffle of a stage with several inputs, to see what it does.
struct BrokenShuffle {
    StageId stage;
    ShuffleFault fault = ShuffleFault::None;
};

struct ShuffleTraceRequest {
    /// A job, a vertex or a vertex group.
    StageId stage;
    /// Only the rows with these keys, written as `HotKey::key` is. Empty, any rows.
    QStringList keys;
    int maxRows = 48;
    /// Of each of `keys`, how many rows of one input to follow to one task.
    int maxRowsOfKey = 48;
};

/// One row as it left its sender, or the combiner if there is one.
struct TracedRow {
    StageId from;
    int task = 0;
    /// The vertex group that it went through, if any.
    StageId via;
    /// Its input's index: which bag of the Package it belongs to.
    int input = 0;
    /// Unset where the row travels without a key.
    std::optional<QString> key;
    /// What the sort compares: the key's bytes, then one byte that orders the inputs.
    QByteArray keyBytes;
    /// The task that gets it. Unset where the sender writes it to a file of its own.
    std::optional<int> partition;
    /// That file.
    QString partFile;
    QStringList cells;
    /// Its key is null or has a null part, so it meets no row of another input.
    bool keyHoldsNull = false;
    /// What the sort compares after `keyBytes`.
    QByteArray secondaryBytes;
};

/// The rows that the grouping comparator gave to one call of the reducer.
struct TracedGroup {
    QString key;
    int partition = 0;
    /// Positions in `ShuffleTrace::rows`, in sorted order.
    QList<int> rows;
    /// These count the rows that the trace leaves out too.
    QList<qint64> rowsByInput;
    qint64 peakRowsHeld = 0;
    qint64 rowsOut = 0;
};

struct ReducerEvent {
    enum class Kind {
        /// `row` was put in its input's bag.
        Held,
        /// `row` went straight on.
        Streamed,
        /// `cells` left the join package, or the ForEach after the Package, or else the Package.
        Emitted,
        /// The group is done, and its bags are empty again.
        Released,
    };
    Kind kind = Kind::Held;
    /// A position in `ShuffleTrace::groups`.
    int group = 0;
    /// A position in `ShuffleTrace::rows`.
    std::optional<int> row;
    QStringList cells;
    /// After the event, counting rows that the trace leaves out too.
    qint64 rowsHeld = 0;
};

struct ShuffleTrace {
    enum class Route {
        /// By key, through a sort, to a Package. Only this has groups and events.
        Sorted,
        /// Dealt out to the tasks in turn.
        RoundRobin,
        /// Any other edge without a sort.
        Unsorted,
        /// Through a vertex group into one location.
        Stored,
    };
    StageId stage;
    Route route = Route::Sorted;
    int partitions = 1;
    /// The names of the Package's inputs, by index.
    QStringList inputs;
    std::optional<int> streamedInput;

    /// In the order in which they were sent.
    QList<TracedRow> rows;
    /// Partition by partition, in key order. Their rows in turn are the sorted order.
    QList<TracedGroup> groups;
    QList<ReducerEvent> events;
    /// False if rows or events were left out to keep to `maxRows`.
    bool complete = true;
    /// What went into a combiner that gave one of `rows`, which is the one with the same task and key.
    QList<TracedRow> uncombined;
};

} // namespace pigscope
