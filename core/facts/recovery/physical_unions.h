#pragma once

#include "core/facts/recovery/physical_index.h"
#include "core/plan/inputs.h"

/// Matches the Unions of the physical section with what became of them in a Tez plan.
namespace pigscope {

/// The physical Unions that could have taken the sender's rows. Nothing when the section cannot tell.
std::optional<QList<const Operator*>> physicalUnionsOf(const PhysicalIndex& physical, const Sender& sender);

/// Gives each union vertex its alias, and its input the physical Union as origin, where only one fits.
void nameUnionVertices(Plan& plan, const PhysicalIndex& physical);

/// A Union of the physical section that has no vertex of its own.
struct VanishedUnion {
    const Operator* op = nullptr;
    /// The vertices that make its inputs.
    QList<StageId> sources;
};

/// Those that the plan shows beyond doubt to be gone.
QList<VanishedUnion> vanishedUnions(const Plan& plan, const PhysicalIndex& physical);

} // namespace pigscope
