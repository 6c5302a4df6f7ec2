#pragma once

#include "core/formats/text/explain_blocks.h"
#include "core/plan/plan.h"

namespace pigscope::explain {

/// Reads the jobs of a MapReduce plan from the blocks that follow the physical section.
Result<Plan> readJobs(const QList<Block>& blocks, const QString& file, PlanContext context);

} // namespace pigscope::explain
