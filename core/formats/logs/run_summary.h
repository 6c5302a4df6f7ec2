#pragma once

#include "core/plan/plan.h"

namespace pigscope {

/// A row of `Vertex Stats:`. An empty `optional` is a column that this release of Pig does not print.
struct VertexRun {
    /// The tasks that Pig planned. Empty too where it left the number to Tez.
    std::optional<qint64> plannedTasks;
    std::optional<qint64> tasks;
    /// Rows from a Load or from an edge that does not sort.
    std::optional<qint64> inputRecords;
    /// Rows from a shuffle.
    std::optional<qint64> reduceInputRecords;
    /// Over all outputs, and before any combiner.
    std::optional<qint64> outputRecords;
    std::optional<qint64> fileBytesRead;
    std::optional<qint64> fileBytesWritten;
    std::optional<qint64> hdfsBytesRead;
    std::optional<qint64> hdfsBytesWritten;
    QStringList aliases;
    /// In Pig's words: `HASH_JOIN`, `SAMPLER`.
    QStringList features;
    /// The locations that it stored to.
    QStringList outputs;
    /// Tez's word for a vertex that did not succeed, such as `FAILED` or `KILLED`.
    QString failure;
    SourceLocation source;
};

/// What Pig prints after a Tez run.
struct RunSummary {
    /// The vertices, groups and edges. Its vertices are blank.
    Plan dags{Engine::Tez};
    /// An excerpt may lack some.
    QHash<StageId, VertexRun> vertices;
};

} // namespace pigscope
