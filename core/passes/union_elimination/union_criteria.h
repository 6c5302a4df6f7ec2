#pragma once

#include "core/passes/rule.h"
#include "core/plan/inputs.h"

namespace pigscope {

/// A union vertex, as the rule sees it.
struct UnionVertex {
    UnionVertex(const Plan& in, const Stage& target, const PassOptions& given);

    /// All members are branches of one vertex's Split.
    [[nodiscard]] bool hasOneSource() const { return memberVertices.size() == 1; }
    /// Pig removed this vertex, and Pigscope put it back.
    [[nodiscard]] bool isRebuilt() const { return stage.lineage.provenance != Provenance::Given; }

    const Plan& plan;
    const Stage& stage;
    const PassOptions& options;
    QList<Sender> members;
    QList<StageId> memberVertices;
    /// The predecessors, vertices or groups, that bring something other than the union's rows.
    QList<StageId> sideInputs;
};

const Checks<UnionVertex>& unionChecks();

/// What the options and the vertex itself say of its elimination. Its edges may still keep it.
enum class UnionOutlook { Goes, GoesWithOneSource, Stays };
UnionOutlook unionOutlook(const UnionVertex& vertex);

} // namespace pigscope
