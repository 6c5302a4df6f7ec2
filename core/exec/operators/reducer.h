#pragma once

#include "core/exec/operators/processor.h"
#include "core/exec/shuffle/groups.h"

/// The reduce side of a shuffle. Each chain begins with its Package.
namespace pigscope::exec {

/// Merges the sorted runs of one partition, and feeds the chain group by group.
void reduce(int partition, const Chain& chain, Shuffle& shuffle, Task& task);

/// The same for a combine plan, on what one task has just sorted.
void combine(SortedRecords& records, const Chain& chain, const Shuffle& shuffle, Task& task, GroupState& group);

} // namespace pigscope::exec
