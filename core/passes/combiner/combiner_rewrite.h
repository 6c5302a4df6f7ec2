#pragma once

#include "core/passes/combiner/group_stage.h"

namespace pigscope {

/// The plan with the group's aggregates in three steps, or with DISTINCT's own combiner.
Plan withCombiner(const GroupStage& group, bool aggregatesInMap);

} // namespace pigscope
