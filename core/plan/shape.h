#pragma once

#include "core/base/diagnostic.h"
#include "core/plan/plan.h"

namespace pigscope {

/// The one check that a plan from outside has the shape that the passes count on, naming the first stage that
/// does not. `verify` has found no fault in how its stages connect.
Result<void> checkShape(const Plan& plan);

/// The part of that check which is about the physical section, for a reader that can do without it.
Result<void> checkPhysicalSection(const Pipeline& section);

} // namespace pigscope
