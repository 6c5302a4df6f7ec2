#include "core/passes/union_elimination/past_unions.h"

#include "core/base/wording.h"
#include "core/facts/recovery/physical_unions.h"
#include "core/passes/rule.h"
#include "core/plan/verifier.h"
#include "core/plan/vertex_groups.h"

namespace pigscope {
namespace {

/// A union whose vertex is gone.
struct PastUnion {
    QList<StageId> members;
    QList<StageId> groups;
    QStringList aliases;
};

QList<PastUnion> pastUnions(const Plan& plan) {
    QList<PastUnion> unions;
    QHash<QString, qsizetype> byMembers;
    const auto unionOf = [&](const QList<StageId>& members) -> PastUnion& {
        const QString key = setText(members);
        if (!byMembers.contains(key)) {
            byMembers[key] = unions.size();
            unions << PastUnion{members, {}, {}};
        }
        return unions[byMembers[key]];
    };
    for (const Stage* stage : plan.stages()) {
        if (!stage->isGroup())
            continue;
        PastUnion& past = unionOf(plan.predecessors(stage->id));
        past.groups << stage->id;
        if (!stage->alias.isEmpty())
            past.aliases << stage->alias;
    }
    const PhysicalIndex physical(plan.context().physicalSection);
    for (const VanishedUnion& vanished : vanishedUnions(plan, physical)) {
        if (vanished.sources.size() == 1 || byMembers.contains(setText(vanished.sources)))
            unionOf(vanished.sources).aliases << vanished.op->alias;
    }
    return unions;
}

Finding pastFinding(const Criterion& criterion, const Plan& plan, const PastUnion& past,
                    const QList<Fault>& faults) {
    const bool onlyForGroups =
        QStringList{"parallel-safe-store", "no-parallel-edge", "no-side-input"}.contains(criterion.id);
    if (past.groups.isEmpty() ? onlyForGroups : criterion.id == "no-cycle")
        return doesNotApply(past.groups.isEmpty() ? "All members were branches of one vertex."
                                                  : "This matters only when all members come from one vertex.");
    for (const Fault& fault : faults) {
        if (criterion.id == "no-parallel-edge" && fault.kind == FaultKind::DuplicateEdge &&
            past.members.contains(fault.stage)) {
            return fails(phrase("Pig removed the vertex although %1.", fault.diagnostic.message),
                         "Keep the union vertices with SET pig.tez.opt.union false.",
                         {plan.stage(fault.stage)});
        }
    }
    return holds("It held, or the union vertex would still be there.");
}

} // namespace

QList<Decision> pastUnionDecisions(const Pass& pass, const Plan& plan) {
    QList<Decision> decisions;
    QList<PastUnion> unions = pastUnions(plan);
    const QList<Fault> faults = unions.isEmpty() ? QList<Fault>() : verify(plan);
    for (PastUnion& past : unions) {
        QList<Finding> findings;
        for (const Criterion* criterion : pass.criteria()) {
            findings << pastFinding(*criterion, plan, past, faults);
            findings.last().criterion = criterion;
        }
        const Stage& target = plan.stage(past.groups.value(0, past.members.first()));
        Decision decision = judge(pass, plan, target, findings, {});
        decision.outcome = Outcome::AlreadyApplied;
        decision.related = past.groups;
        past.aliases.removeDuplicates();
        decision.subject = past.aliases.isEmpty() ? target.id.text() : past.aliases.join(", ");
        decision.headline = past.aliases.isEmpty()
                                ? phrase("The union behind %1 is already eliminated", target.id)
                                : phrase("Union %1 is already eliminated", inQuotes(decision.subject));
        decision.notes
            << (past.groups.isEmpty()
                    ? phrase("Its members were all branches of %1, which now does its work and needs no group.",
                             target.id)
                    : phrase("%1 write through %2 %3, and no task runs for the union.",
                             listed(toTexts(past.members)),
                             past.groups.size() == 1 ? "vertex group" : "vertex groups",
                             listed(toTexts(past.groups))));
        decisions << decision;
    }
    return decisions;
}

} // namespace pigscope
