#pragma once

#include "core/plan/plan.h"

/// What Pig's text omits or spells in its own way is no difference. These take it from the other plan, and
/// leave alone a plan that is not Pig's.
namespace pigscope {

/// Pig makes each path absolute. This spells it as the other plan does, where that names its end.
Plan withPathsOf(const Plan& other, Plan printed);

/// For plans whose stages have the same ids where they match: the combiner of a MapReduce DISTINCT, and the
/// edge from the job that makes a join's table.
Plan withUnprintedPartsOf(const Plan& other, Plan printed);

} // namespace pigscope
