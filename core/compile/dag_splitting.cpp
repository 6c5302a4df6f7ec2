#include "core/compile/dag_splitting.h"

#include "core/base/wording.h"
#include "core/plan/graph.h"

namespace pigscope::compiler {
namespace {

/// For each vertex, the first in printed order of those that Tez edges join it to.
QHash<StageId, StageId> connectedParts(const Plan& plan, const QList<Edge>& edges) {
    QHash<StageId, QList<StageId>> neighbours;
    for (const Edge& edge : edges) {
        if (edge.kind != EdgeKind::File) {
            neighbours[edge.from] << edge.to;
            neighbours[edge.to] << edge.from;
        }
    }
    QHash<StageId, StageId> parts;
    for (const Stage* first : plan.stages()) {
        for (QList<StageId> pending = {first->id}; !pending.isEmpty();) {
            if (const StageId id = pending.takeLast(); !parts.contains(id)) {
                parts.insert(id, first->id);
                pending << neighbours.value(id);
            }
        }
    }
    return parts;
}

} // namespace

void splitIntoDags(Plan& plan) {
    QList<Edge> files = plan.edges();
    if (std::ranges::count(files, EdgeKind::File, &Edge::kind) == 0)
        return;
    const QHash<StageId, StageId> parts = connectedParts(plan, files);
    files.removeIf([&](const Edge& edge) { return parts[edge.from] == parts[edge.to]; });

    Plan waits(Engine::Tez);
    for (const Stage* stage : plan.stages()) {
        if (parts[stage->id] == stage->id)
            waits.add({.id = stage->id});
    }
    for (const Edge& edge : std::as_const(files))
        waits.connect({parts[edge.from], parts[edge.to]});
    QHash<StageId, int> dagOf;
    PlanContext context;
    for (const Stage* part : inDependencyOrder(waits)) {
        int dag = 0;
        for (const StageId& earlier : waits.predecessors(part->id))
            dag = std::max(dag, dagOf.value(earlier, -1) + 1);
        dagOf.insert(part->id, dag);
        if (dag < context.dags.size())
            continue;
        if (dag > 0)
            context.dags.last().successors = {dag};
        context.dags << Dag{phrase("pig-%1_scope-%1", dag)};
    }
    for (auto part = parts.begin(); part != parts.end(); ++part)
        plan.edit(part.key(), [&](Stage& stage) { stage.dag = dagOf.value(part.value()); });
    plan.setContext(context);
}

} // namespace pigscope::compiler
