#pragma once

#include "core/facts/recovery/physical_index.h"
#include "core/plan/plan.h"

/// Pig does not print the key of the PreCombine that comes before a combined Rearrange.
namespace pigscope {

/// The PreCombine above the Rearrange, if there is one and its key is unknown.
Operator* keylessPreCombineOf(Operator& rearrange);

/// The key as the physical section has it. Empty if that is missing or leaves a doubt.
Pipeline physicalKeyOf(const Plan& plan, const PhysicalIndex& physical, const Stage& stage,
                       const Operator& rearrange);

/// The column that the key must be, where Pig's ids show that the key is one operator and just one column has
/// its type.
std::optional<int> onlyFittingKey(const Plan& plan, const Stage& stage, const Operator& rearrange,
                                  const Operator& preCombine);

} // namespace pigscope
