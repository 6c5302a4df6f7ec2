#pragma once

#include "core/passes/pass.h"

namespace pigscope {

/// Whether the accumulator, which comes late, is going to feed this stage's bags in batches. Of plan text, and
/// of functions that Pigscope cannot look into, that is unknown.
Status feedsInBatches(const Plan& plan, const Stage& stage, const PassOptions& options);

} // namespace pigscope
