#pragma once

#include "core/plan/plan.h"

namespace pigscope {

/// Batch by batch, producers before consumers, and otherwise as near to printed order as that allows.
QList<const Stage*> inDependencyOrder(const Plan& plan);

/// Depth first from each stage in printed order, successors in printed order, each stage after its successors.
QList<const Stage*> successorsFirst(const Plan& plan);

/// Whether `stage` is `ancestor`, or gets rows from it by any path.
bool descendsFrom(const Plan& plan, const StageId& stage, const StageId& ancestor);

/// A stage on a cycle that can be reached from these, if there is one.
std::optional<StageId> stageOnCycle(const Plan& plan, const QList<StageId>& starts);

} // namespace pigscope
