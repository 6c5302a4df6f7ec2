#pragma once

#include "core/plan/plan.h"

namespace pigscope::exec {

/// Refuses a plan that needs what Pigscope cannot or will not run, naming the operator and what is missing.
void refuseUnrunnable(const Plan& plan);

} // namespace pigscope::exec
