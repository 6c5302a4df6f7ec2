#pragma once

#include "core/formats/text/explain_blocks.h"
#include "core/plan/plan.h"

namespace pigscope::explain {

struct ReadVertices {
    Plan plan;
    /// What an excerpt leaves out. A vertex that it only names is blank.
    QList<Diagnostic> gaps;
};

/// Reads the DAGs of a Tez plan from the blocks that follow the physical section.
Result<ReadVertices> readVertices(const QList<Block>& blocks, const QString& file, PlanContext context);

} // namespace pigscope::explain
