#pragma once

#include "core/latin/logical_plan.h"

/// What Pig does to the logical plan before it compiles it.
namespace pigscope::latin {

/// Moves each part of a filter's condition as near to the LOAD as the columns that it reads allow.
void pushFiltersUp(LogicalPlan& plan);
/// Flattens after a join or a sort that does not need the flattened columns, so that fewer rows are shuffled.
void pushFlattensDown(LogicalPlan& plan);
/// Stops loading and carrying the columns that nothing reads.
void pruneColumns(LogicalPlan& plan);
void mergeForEaches(LogicalPlan& plan);
/// Moves limits above ForEaches, into unions and into sorts.
void pushLimitsUp(LogicalPlan& plan);

/// All of them, in Pig's order, but those that `pig.optimizer.rules.disabled` names.
void rewrite(LogicalPlan& plan, const QString& disabled);

} // namespace pigscope::latin
