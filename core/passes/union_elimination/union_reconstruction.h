#pragma once

#include "core/passes/pass.h"

namespace pigscope {

/// Puts a union vertex back for the vertex groups of a plan. The result is one that `rule` turns into the same
/// plan again; where there is no such result, it says so rather than show a plan that Pig never had.
Result<Plan> rebuildUnions(const Pass& rule, const Plan& plan);

} // namespace pigscope
