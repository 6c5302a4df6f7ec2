#pragma once

#include "core/latin/logical_plan.h"

namespace pigscope::latin {

/// Gives each batch its own copy of all that its Stores need, since Pig keeps no rows from one to the next. A
/// Load then waits for a Store of its batch that writes its path, unless that Store needs the Load.
void separateBatches(LogicalPlan& plan);

} // namespace pigscope::latin
