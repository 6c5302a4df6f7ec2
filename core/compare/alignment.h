#pragma once

#include "core/plan/plan.h"

namespace pigscope {

struct AlignedPlan {
    Plan plan;
    /// The stages' own ids, where they were changed.
    QHash<StageId, StageId> ownNames;
};

/// `second` with the ids of `first` wherever the two match, and with none of them anywhere else. `PlanDiff`
/// can then compare the two as it does two snapshots of one plan.
AlignedPlan alignedWith(const Plan& first, const Plan& second);

} // namespace pigscope
