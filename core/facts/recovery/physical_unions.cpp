#include "core/facts/recovery/physical_unions.h"

#include "core/plan/graph.h"

#include <QSet>

namespace pigscope {
namespace {

/// The id by which the physical section knows an operator.
OperatorId physicalId(const Operator& op) {
    return op.is<ops::UnionInput>() ? op.lineage.origins.value(0) : op.id;
}

const Operator* onlyFittingUnion(const PhysicalIndex& physical, const QList<Sender>& members) {
    std::optional<QList<const Operator*>> fitting;
    for (const Sender& member : members) {
        const std::optional<QList<const Operator*>> candidates = physicalUnionsOf(physical, member);
        if (!candidates)
            continue;
        fitting = fitting.value_or(*candidates);
        fitting->removeIf([&](const Operator* op) { return !candidates->contains(op); });
    }
    if (!fitting)
        return nullptr;
    fitting->removeIf([&](const Operator* op) { return op->inputs.size() > members.size(); });
    const bool unique = !fitting->isEmpty() && fitting->count(fitting->first()) == fitting->size();
    return unique ? fitting->first() : nullptr;
}

/// Goes upstream over operators that work row by row, which a rewrite may have cloned, to ones that the plan
/// has.
bool findSources(const Operator& op, const QHash<OperatorId, StageId>& homes, QList<StageId>& sources) {
    if (homes.contains(op.id)) {
        if (!sources.contains(homes[op.id]))
            sources << homes[op.id];
        return true;
    }
    const bool rowByRow =
        op.is<ops::Union>() || op.is<ops::Split>() || op.is<ops::Filter>() || op.is<ops::ForEach>();
    return rowByRow && std::ranges::all_of(op.inputs, [&](const Operator& input) {
               return findSources(input, homes, sources);
           });
}

} // namespace

std::optional<QList<const Operator*>> physicalUnionsOf(const PhysicalIndex& physical, const Sender& sender) {
    const Operator* producer = sender.producer();
    if (!producer || !physical.find(physicalId(*producer)))
        return std::nullopt;
    return physical.unionsFedBy(physicalId(*producer));
}

void nameUnionVertices(Plan& plan, const PhysicalIndex& physical) {
    QList<StageId> unnamed;
    for (const Stage* stage : inDependencyOrder(plan)) {
        if (const Operator* input = unionInputOf(*stage); input && input->lineage.origins.isEmpty())
            unnamed << stage->id;
    }
    for (const StageId& id : std::as_const(unnamed)) {
        if (const Operator* original = onlyFittingUnion(physical, unionMembers(plan, plan.stage(id)))) {
            plan.edit(id, [&](Stage& stage) {
                stage.alias = original->alias;
                rootOf(stage.body.first()).lineage.origins = {original->id};
            });
        }
    }
}

QList<VanishedUnion> vanishedUnions(const Plan& plan, const PhysicalIndex& physical) {
    QHash<OperatorId, StageId> homes;
    // A union vertex that could not be named may be any Union of these.
    QSet<StageId> inDoubt;
    for (const Stage* stage : plan.stages()) {
        for (const Operator* op : operatorsOf(stage->body))
            homes.insert(physicalId(*op), stage->id);
        if (const Operator* input = unionInputOf(*stage); input && input->lineage.origins.isEmpty()) {
            for (const Sender& member : unionMembers(plan, *stage))
                inDoubt << member.stage;
        }
    }
    QList<VanishedUnion> vanished;
    for (const Operator* op : physical.unions()) {
        QList<StageId> sources;
        if (!homes.contains(op->id) && findSources(*op, homes, sources) &&
            std::ranges::none_of(sources, [&](const StageId& source) { return inDoubt.contains(source); }))
            vanished << VanishedUnion{op, sources};
    }
    return vanished;
}

} // namespace pigscope
