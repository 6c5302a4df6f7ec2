#pragma once

#include "core/formats/logs/run_summary.h"

namespace pigscope {

/// A summary counts rows by vertex, so an edge has a figure only where it is its end's one way in or out.
struct EdgeRun {
    /// Before any combiner.
    std::optional<qint64> sent;
    std::optional<qint64> received;
};

enum class RunMatch { ByVertexId, ByStructure };

/// The figures of a run, under the ids of the plan that they were laid over.
struct RunFigures {
    RunMatch match = RunMatch::ByVertexId;
    QHash<StageId, VertexRun> stages;
    QHash<std::pair<StageId, StageId>, EdgeRun> edges;
    /// Vertices that are so alike that it is unknown which ran as which. They get no figures.
    QList<StageId> alike;
};

/// Finds the summary's DAGs in the plan, by vertex id or else by structure, or says that they do not match.
/// For the figures of a summary that is open alone, lay it over its own `dags`.
Result<RunFigures> layOver(const RunSummary& summary, const Plan& plan);

} // namespace pigscope
