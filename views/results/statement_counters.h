#pragma once

#include "core/exec/counters.h"
#include "core/plan/plan.h"

namespace pigscope {

/// The counters of a run of `compiled`, by the ids of the statements that it was compiled from. A statement's
/// rows are those of the last operator that it became.
Counters countersOfStatements(const Counters& counters, const Plan& compiled, const Plan& statements);

} // namespace pigscope
