#pragma once

#include "core/facts/recovery/completion.h"

/// A run never rests on a guess. What the plan leaves open is asked for, unless the data settles it.
namespace pigscope {

/// The plan with all that a run needs in order to start, or else every question that stands in the way.
Result<CompletePlan> planToRun(const Plan& plan);

/// How many columns of its rows a Load is seen to use. A row with no more than that has had none pruned.
size_t columnsUsedOf(const Operator& load, const Pipeline& pipeline);

/// For each input of the stage's Package, whether an empty bag drops the key whatever INNER says.
/// Empty where the INNER flags are known, or have nothing to decide.
QList<bool> flattenedBagsOf(const Stage& stage, qsizetype inputs);

/// The question that the operator leaves open, for when the data shows that it matters.
Diagnostic questionAbout(const Plan& complete, const Operator& op);

} // namespace pigscope
