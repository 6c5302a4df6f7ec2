#pragma once

#include "core/facts/sections/physical_index.h"
#include "core/plan/plan.h"

namespace pigscope::exec {

/// Which bag of a Package each of its Rearranges fills. Tez text does not print that.
struct InputOrder {
    QHash<OperatorId, int> indexes;
    /// The inputs' names, in that order.
    QStringList names;
    /// It rests on Pig's ids, as the physical section is missing or leaves a doubt.
    bool assumed = false;
};

InputOrder inputOrderOf(const Plan& plan, const Stage& stage, const PhysicalIndex& physical);

} // namespace pigscope::exec
