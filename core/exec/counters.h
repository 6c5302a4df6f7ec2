#pragma once

#include "core/base/ids.h"

#include <QHash>
#include <QStringList>

#include <optional>

/// What a run measured.
namespace pigscope {

/// Rows as text, one cell for each field. A null field is a null string.
using TextRows = QList<QStringList>;

/// The files behind a Load.
struct InputSize {
    /// On disk, so for a compressed file before it is unpacked.
    qint64 bytes = 0;
    /// How many of those the tasks were given: all, unless the run is on a sample. A LIMIT does not lessen it.
    qint64 bytesRead = 0;

    /// Above 0, and at most 1.
    [[nodiscard]] double share() const {
        return bytesRead < bytes
                   ? static_cast<double>(std::max<qint64>(bytesRead, 1)) / static_cast<double>(bytes)
                   : 1;
    }
};

struct OperatorCounters {
    /// The rows that left it.
    qint64 rows = 0;
    /// The first few, if the run was asked for samples.
    TextRows samples;
    /// Of a Load that reads the user's files, and not rows that the plan has stored.
    std::optional<InputSize> input;
};

struct EdgeCounters {
    /// After the combiner, where there is one.
    qint64 rows = 0;
    qint64 bytes = 0;
    TextRows samples;
};

struct HotKey {
    QString key;
    qint64 rows = 0;
    QList<qint64> rowsByInput;
    /// It is null or has a null part, so it meets no row of another input.
    bool holdsNull = false;

    /// The rows that an inner join gives for it.
    [[nodiscard]] double pairs() const;
};

/// How the rows of one GROUP or JOIN fall on its keys.
struct KeyCounts {
    /// A key with fewer rows is never among the `keys`.
    static constexpr qint64 leastRowsOfKey = 16;

    struct Input {
        qint64 rows = 0;
        qint64 bytes = 0;
        qint64 rowsWithNullKey = 0;
    };

    QList<Input> inputs;
    /// Over all keys.
    double pairs = 0;
    /// The few that have the most rows of each input, and the most pairs.
    QList<HotKey> keys;

    void addKey(const HotKey& key);
    void add(const KeyCounts& other);
};

/// The figures that a stage and a whole run both have.
struct Work {
    qint64 tasks = 0;
    qint64 rowsLoaded = 0;
    qint64 rowsStored = 0;
    /// What went through a sort on the way in, after any combiner.
    qint64 rowsShuffled = 0;
    qint64 bytesShuffled = 0;
    /// What came in by any way but a LOAD: shuffles, other edges and temporary files.
    qint64 rowsMoved = 0;
    qint64 bytesMoved = 0;
    /// The most that a Package held at once for one key. A streamed row counts as one.
    qint64 peakRowsHeld = 0;
    qint64 peakBytesHeld = 0;
    /// Sorted runs, bags and outputs that did not fit in memory.
    qint64 spills = 0;
    qint64 bytesSpilled = 0;
    /// Summed over tasks, so it may exceed the time that passed.
    qint64 taskMicroseconds = 0;

    /// Sums, and keeps the higher peaks.
    void add(const Work& other);
};

struct StageCounters : Work {
    /// Of a job. Its other tasks are reducers.
    qint64 mapTasks = 0;
    /// The groups that its Package saw.
    qint64 keys = 0;
    /// Most rows first.
    QList<HotKey> hottestKeys;
    /// If the run was asked to count keys: by the branch of a Package that merged jobs share, or else at 0.
    QHash<int, KeyCounts> keyCounts;
};

struct Counters {
    /// For each operator that rows flow through.
    QHash<OperatorId, OperatorCounters> operators;
    /// For each job and vertex. A vertex group runs nothing, and has none.
    QHash<StageId, StageCounters> stages;
    /// By (from, to), for each edge of the plan, those into and out of groups included.
    QHash<std::pair<StageId, StageId>, EdgeCounters> edges;
    Work total;
    qint64 elapsedMicroseconds = 0;
    /// They rest on example data, and say nothing of real sizes or keys.
    bool isMadeUp = false;
};

/// One line of a table of counters, for reports and bar charts.
struct Metric {
    enum class Unit { Count, Bytes, Microseconds };
    /// The key in `--stats`.
    const char* id;
    const char* title;
    Unit unit;
    qint64 Work::*value;
    /// The whole has the most of any part, and not their sum.
    bool isPeak = false;
};

const QList<Metric>& allMetrics();

/// `1,234`, `5.6 MB`, `0.25 s`.
QString quantityText(qint64 value, Metric::Unit unit = Metric::Unit::Count);

} // namespace pigscope
