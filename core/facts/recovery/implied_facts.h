#pragma once

#include "core/plan/plan.h"

namespace pigscope::explain {

/// Joins MapReduce jobs, between which Pig prints no edges.
void linkJobs(Plan& plan);

/// Fills in what the stages' text omits but the plan's shape or its physical section settles: the index of each
/// Rearrange, a join package's shuffle and ForEach, which vertex sorts, and the alias of each union.
void addImpliedFacts(Plan& plan);

/// Marks the operators whose text reads the same with and without something: a Load that may be pruned, and a
/// nested sort that may have taken in a LIMIT.
void markWhatIsOpen(Plan& plan);

} // namespace pigscope::explain
