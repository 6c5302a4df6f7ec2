#pragma once

#include "core/exec/counters.h"
#include "core/inspect/recorded_run.h"
#include "views/picture/sketch.h"

namespace pigscope {

/// The counters as the picture shows them: tasks on stages, and rows through operators and along edges.
Figures figuresOf(const Counters& counters, const Plan& plan);

/// What a run on the user's cluster counted. None unless this is the plan that Pig ran.
Figures figuresOf(const RecordedRun& run, const Plan& plan);
/// The rows that were counted in a plan, on whatever is like it in the plan of the edited script.
Figures outdated(const Figures& figures, const Plan& counted, const Plan& edited);

} // namespace pigscope
