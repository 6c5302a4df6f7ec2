#include "core/compare/diff.h"

#include "core/compare/likeness.h"

namespace pigscope {
namespace {

/// Pig may print one id more than once in a stage.
QHash<OperatorId, QList<const Operator*>> operatorsById(const Stage* stage) {
    QHash<OperatorId, QList<const Operator*>> operators;
    for (const Operator* op : stage ? operatorsOf(*stage) : QList<const Operator*>())
        operators[op->id] << op;
    return operators;
}

} // namespace

QString toText(Change change) {
    switch (change) {
    case Change::Kept: return "kept";
    case Change::Added: return "added";
    case Change::Removed: return "removed";
    case Change::Changed: return "changed";
    }
    Q_UNREACHABLE();
}

PlanDiff::PlanDiff(const Plan& before, const Plan& after) {
    for (const StageId& id : before.changedSince(after)) {
        if (!after.find(id)) {
            compareOperators(id, before.find(id), nullptr);
            m_stages[id] = Change::Removed;
        }
        for (const StageId& successor : before.successors(id)) {
            if (!after.edge(id, successor))
                m_edges[{id, successor}] = Change::Removed;
        }
    }
    for (const StageId& id : after.changedSince(before)) {
        const Stage& stage = after.stage(id);
        compareOperators(id, before.find(id), &stage);
        if (!before.find(id)) {
            m_stages[id] = Change::Added;
            for (const StageId& origin : stage.lineage.origins) {
                if (ofStage(origin) == Change::Removed)
                    m_replaced[id] = origin;
            }
        }
        for (const Edge& edge : after.edgesFrom(id)) {
            const std::optional<Edge> old = before.edge(id, edge.to);
            if (!old)
                m_edges[{id, edge.to}] = Change::Added;
            else if (!changesBetween(factsOf(*old), factsOf(edge)).isEmpty())
                m_edges[{id, edge.to}] = Change::Changed;
        }
    }
}

Change PlanDiff::ofStage(const StageId& stage) const {
    return m_stages.value(stage, Change::Kept);
}

Change PlanDiff::ofOperator(const StageId& stage, const OperatorId& op) const {
    return m_operators.value({stage, op}, Change::Kept);
}

Change PlanDiff::ofEdge(const StageId& from, const StageId& to) const {
    return m_edges.value({from, to}, Change::Kept);
}

std::optional<StageId> PlanDiff::replacedBy(const StageId& added) const {
    return m_replaced.contains(added) ? std::optional(m_replaced[added]) : std::nullopt;
}

void PlanDiff::compareOperators(const StageId& id, const Stage* before, const Stage* after) {
    if (before == after)
        return;
    const auto note = [&](const OperatorId& op, Change change) {
        m_operators[{id, op}] = change;
        m_stages[id] = Change::Changed;
    };
    if (before && after && !changesBetween(factsOf(*before), factsOf(*after)).isEmpty())
        m_stages[id] = Change::Changed;
    // Which stage an operator names is a matter of edges, so it is left out.
    const auto areAlike = [](const Operator* left, const Operator* right) { return doTheSame(*left, *right); };
    const auto old = operatorsById(before);
    const auto current = operatorsById(after);
    for (const auto& [op, copies] : old.asKeyValueRange()) {
        if (!current.contains(op))
            note(op, Change::Removed);
        else if (!std::ranges::equal(copies, current[op], areAlike))
            note(op, Change::Changed);
    }
    for (const auto& [op, copies] : current.asKeyValueRange()) {
        if (!old.contains(op))
            note(op, Change::Added);
    }
}

} // namespace pigscope
