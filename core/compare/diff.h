#pragma once

#include "core/plan/plan.h"

namespace pigscope {

enum class Change { Kept, Added, Removed, Changed };

QString toText(Change change);

/// What differs between two snapshots of one plan. It goes by ids and lineage, and never by likeness.
class PlanDiff {
public:
    PlanDiff(const Plan& before, const Plan& after);

    [[nodiscard]] bool isEmpty() const { return m_stages.isEmpty() && m_edges.isEmpty(); }

    /// A stage has `Changed` when its operators or its settings have.
    [[nodiscard]] Change ofStage(const StageId& stage) const;
    /// For an operator that rows flow through; its nested plans share its fate.
    [[nodiscard]] Change ofOperator(const StageId& stage, const OperatorId& op) const;
    [[nodiscard]] Change ofEdge(const StageId& from, const StageId& to) const;

    /// The removed stage that an added one was made in place of.
    [[nodiscard]] std::optional<StageId> replacedBy(const StageId& added) const;

private:
    void compareOperators(const StageId& id, const Stage* before, const Stage* after);

    QHash<StageId, Change> m_stages;
    QHash<std::pair<StageId, OperatorId>, Change> m_operators;
    QHash<std::pair<StageId, StageId>, Change> m_edges;
    QHash<StageId, StageId> m_replaced;
};

} // namespace pigscope
