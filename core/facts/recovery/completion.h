#pragma once

#include "core/base/diagnostic.h"
#include "core/plan/plan.h"

namespace pigscope {

struct CompletePlan {
    Plan plan;
    /// What was worked out from indirect signs, for the user to see.
    QList<Diagnostic> inferences;
    /// The first thing that a run needs, that the input does not give, and that no fact can supply.
    std::optional<Diagnostic> obstacle;
};

/// Fills in what a run needs and the stages' text omits, as far as the other sections and the plan's shape
/// settle it. What they leave open stays unset.
CompletePlan completePlan(const Plan& plan);

} // namespace pigscope
