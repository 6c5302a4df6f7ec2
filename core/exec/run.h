#pragma once

#include "core/exec/data_source.h"
#include "core/exec/shuffle_trace.h"

#include <atomic>

/// Runs a Plan on local files, as MapReduce or Tez would. The calls block, and may be made on any thread.
namespace pigscope {

namespace exec {
struct KeptRows;
class StandIns;
} // namespace exec

struct RunProgress {
    /// From 0 to 1.
    double fraction = 0;
    /// The stage of the task that has just ended.
    StageId stage;
};

/// Ends a run, with an error, once one operator of one task has given about so many rows.
struct RowLimit {
    qint64 rows = 0;
    std::atomic<bool> wasReached = false;
};

struct RunOptions {
    DataSource data;
    /// Where STOREs write. Empty, no file is written.
    QString outputFolder;
    /// Keep every stored row, for `compareRuns` and `printRows`. What does not fit in memory is spilled.
    bool keepRows = true;
    /// How many rows of each output to give as text.
    qsizetype maxTextRows = 1000;
    /// How many rows to keep of each operator and edge.
    int sampleRows = 0;
    std::optional<ShuffleTraceRequest> trace;

    /// For sort buffers, bags and the rows between stages. Past it they spill.
    qint64 memoryBytes = qint64{512} << 20;
    /// Empty, it is the system's temporary folder.
    QString spillFolder;
    /// How much input makes one map task, and one reducer where there is no PARALLEL.
    qint64 splitBytes = qint64{4} << 20;
    /// 0 is one for each core. The rows do not depend on it.
    int threads = 0;

    /// Called on the run's threads, one call at a time.
    std::function<void(const RunProgress&)> progress;
    /// Set it from any thread, and the run soon ends with an error and leaves nothing behind.
    const std::atomic<bool>* cancel = nullptr;
    /// Runs on a sample: of a LOAD whose files are larger, only whole rows that add up to about this are read,
    /// always the same ones, from all over the input. `OperatorCounters::input` tells the share.
    std::optional<qint64> sampleBytes;
    RowLimit* rowLimit = nullptr;
    /// Fill in `StageCounters::keyCounts`.
    bool countsKeys = false;

    /// Made-up rows and functions for what this machine lacks. `core/example` makes them.
    std::shared_ptr<const exec::StandIns> standIns;
    /// Without stand-ins: run only the stores that no `Blocker` is in the way of.
    bool skipsBlockedStores = false;
    BrokenShuffle broken;
};

/// What one STORE or DUMP gave.
struct RunOutput {
    /// The STORE's path, or the alias of a DUMP.
    QString name;
    bool isDump = false;
    /// Empty when unknown.
    QStringList columns;
    qint64 rowCount = 0;
    /// The first of them, in the order of the part files.
    TextRows rows;
    /// Where it was written, if it was.
    QString folder;
    std::shared_ptr<const exec::KeptRows> kept;
};

struct RunResult {
    QList<RunOutput> outputs;
    Counters counters;
    /// Values that were lost, and the like.
    QList<Diagnostic> warnings;
    /// What plan text only points to, and the run took from there.
    QList<Diagnostic> assumptions;
    /// Which local files stood in for paths that are not on this machine.
    QList<Diagnostic> mappings;
    /// Why two correct plans might not give the same rows, such as a LIMIT of unordered rows.
    QStringList chanceElements;
    std::optional<ShuffleTrace> trace;
    /// One for each input and function that was made up. With any, `Counters::isMadeUp` is set.
    QList<Diagnostic> madeUp;
};

/// The assumptions that a run would make, or why it would be refused. It reads no file.
Result<QList<Diagnostic>> checkRunnable(const Plan& plan);

/// The same with the stand-ins of the options, or without their blocked stores.
Result<QList<Diagnostic>> checkRunnable(const Plan& plan, const RunOptions& options);

Result<RunResult> runPlan(const Plan& plan, const RunOptions& options);

/// Gives all the kept rows of an output to `write`, as PigStorage's text, a piece at a time.
Result<void> printRows(const RunOutput& output, const std::function<Result<void>(const QByteArray&)>& write);

} // namespace pigscope
