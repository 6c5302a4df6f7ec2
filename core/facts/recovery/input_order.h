#pragma once

#include "core/facts/recovery/physical_index.h"
#include "core/plan/inputs.h"

namespace pigscope {

/// Which bag of a Package each of its Rearranges fills. Tez text does not print that.
struct InputOrder {
    /// In the order of their bags, as far as that is known.
    QList<ShuffleInput> inputs;
    /// Neither the physical section nor Pig's ids give the order.
    bool isOpen = false;
};

/// Nothing where the text does not even tell the inputs apart.
std::optional<InputOrder> inputOrderOf(const Plan& plan, const Stage& stage, const PhysicalIndex& physical);

} // namespace pigscope
