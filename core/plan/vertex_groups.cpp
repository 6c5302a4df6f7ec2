#include "core/plan/vertex_groups.h"

#include <QSet>

namespace pigscope {
namespace {

void replaceStage(QList<StageId>& stages, const StageId& old, const QList<StageId>& replacements) {
    qsizetype at = stages.indexOf(old);
    if (at < 0)
        return;
    stages.removeAll(old);
    for (const StageId& replacement : replacements) {
        if (!stages.contains(replacement))
            stages.insert(at++, replacement);
    }
}

} // namespace

QList<StageId> verticesOf(const Plan& plan, const QList<StageId>& stages) {
    if (stages.size() < 2)
        return stages.isEmpty() || !plan.stage(stages.first()).isGroup() ? stages
                                                                         : plan.predecessors(stages.first());
    QList<StageId> vertices;
    QSet<StageId> seen;
    for (const StageId& id : stages) {
        for (const StageId& vertex : plan.stage(id).isGroup() ? plan.predecessors(id) : QList{id}) {
            if (!seen.contains(vertex))
                vertices << vertex;
            seen << vertex;
        }
    }
    return vertices;
}

std::optional<StageOutput> outputThrough(const Plan& plan, const StageId& successor) {
    const Stage& stage = plan.stage(successor);
    if (!stage.isGroup())
        return successor;
    if (const QList<StageId> targets = plan.successors(successor); !targets.isEmpty())
        return targets.first();
    return stage.sharedOutput;
}

QList<StageId> routesTo(const Plan& plan, const StageId& from, const StageOutput& output) {
    const auto leadingThere = [&](QList<StageId> stages) {
        stages.removeIf([&](const StageId& id) { return outputThrough(plan, id) != output; });
        return stages;
    };
    // A vertex may have thousands of successors, so the search begins at the end that has fewer edges.
    const auto* target = std::get_if<StageId>(&output);
    if (target && plan.predecessors(*target).size() + 1 < plan.edgesFrom(from).size()) {
        QList<StageId> routes = plan.predecessors(*target) << *target;
        routes.removeIf([&](const StageId& id) { return !plan.edge(from, id); });
        // Only the successors give several their order.
        if (routes = leadingThere(routes); routes.size() < 2)
            return routes;
    }
    return leadingThere(plan.successors(from));
}

QList<StageOutput> outputsOf(const Operator& op) {
    if (const auto* store = op.as<ops::Store>())
        return {store->sharedOutput.value_or(op.id)};
    return {op.writesTo.begin(), op.writesTo.end()};
}

QList<const Operator*> writersOf(const Stage& stage, const StageOutput& output) {
    QList<const Operator*> writers = operatorsOf(stage.body);
    writers.removeIf([&](const Operator* op) { return !outputsOf(*op).contains(output); });
    return writers;
}

void replaceSource(Plan& plan, const StageId& reader, const StageId& old, const QList<StageId>& replacements) {
    plan.edit(reader, [&](Stage& stage) {
        editOperators(stage, Reach::Everything,
                      [&](Operator& op) { replaceStage(op.readsFrom, old, replacements); });
    });
}

void replaceTarget(Plan& plan, const StageId& writer, const StageId& old, const StageId& replacement) {
    const auto retarget = [&](Operator& op) { replaceStage(op.writesTo, old, {replacement}); };
    plan.edit(writer, [&](Stage& stage) { editOperators(stage, Reach::Rows, retarget); });
    for (Edge edge : plan.edgesFrom(writer)) {
        if (edge.combiner.plan.isEmpty())
            continue;
        editOperators(edge.combiner.plan, Reach::Rows, retarget);
        plan.connect(edge);
    }
}

void dissolveIfAlone(Plan& plan, const StageId& group) {
    const QList<StageId> members = plan.predecessors(group);
    if (members.size() > 1)
        return;
    for (const StageId& target : plan.successors(group)) {
        for (const StageId& member : members) {
            Edge edge = plan.edge(member, group).value();
            edge.to = target;
            plan.connect(edge);
        }
        replaceSource(plan, target, group, members);
    }
    plan.remove(group);
}

} // namespace pigscope
