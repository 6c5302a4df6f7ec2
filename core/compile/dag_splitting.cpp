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

bool storesForALoad(const Plan& plan, const StageId& vertex) {
    return std::ranges::count(plan.edgesFrom(vertex), EdgeKind::File, &Edge::kind) > 0;
}

/// The vertices with a shared relation that feed these within their DAG. The walk does not pass `skipped`.
QSet<StageId> sharersBehind(const Plan& plan, QList<StageId> pending, const StageId& skipped,
                            bool nearestOnly) {
    QSet<StageId> sharers;
    QSet<StageId> seen = {skipped};
    while (!pending.isEmpty()) {
        for (const StageId& earlier : plan.predecessors(pending.takeLast())) {
            if (seen.contains(earlier) || storesForALoad(plan, earlier))
                continue;
            seen << earlier;
            const bool shares = plan.stage(earlier).sharesRows;
            if (shares)
                sharers << earlier;
            if (!shares || !nearestOnly)
                pending << earlier;
        }
    }
    return sharers;
}

QList<StageId> descendantsOf(const Plan& plan, const StageId& vertex) {
    QList<StageId> found = {vertex};
    QSet<StageId> seen;
    for (qsizetype at = 0; at < found.size(); ++at) {
        for (const StageId& next : plan.successors(found[at])) {
            if (!seen.contains(next))
                found << next;
            seen << next;
        }
    }
    return found.sliced(1);
}

/// The shared relations that reach both the vertex and what comes after a Load of its file.
QSet<StageId> sharersAcross(const Plan& plan, const StageId& writer) {
    QSet<StageId> before = sharersBehind(plan, {writer}, {}, false);
    QSet<StageId> after;
    for (const StageId& loader : before.isEmpty() ? QList<StageId>() : plan.successors(writer))
        after += sharersBehind(plan, descendantsOf(plan, loader), loader, true);
    return before.intersect(after);
}

void shareThroughFile(Plan& plan, const StageId& sharer, const Operator& store) {
    const auto& file = std::get<ops::Store>(store.kind);
    plan.edit(sharer, [&](Stage& vertex) {
        Operator& output = vertex.body.first();
        output.kind = file;
        output.alias.clear();
        output.writesTo.clear();
        vertex.sharesRows = false;
    });
    for (const StageId& reader : plan.successors(sharer)) {
        plan.edit(reader, [&](Stage& vertex) {
            Operator& input = rootOf(vertex.body.first());
            input.kind = ops::Load{file.path, file.function};
            input.readsFrom.clear();
        });
        plan.connect({sharer, reader, EdgeKind::File});
    }
}

/// Earlier cuts first, as each may spare a later one its file.
void cutSharedRelations(Plan& plan, const std::function<Operator()>& temporaryStore) {
    QList<StageId> pending;
    for (const Stage* vertex : inDependencyOrder(plan)) {
        if (storesForALoad(plan, vertex->id))
            pending << vertex->id;
    }
    while (!pending.isEmpty()) {
        QList<StageId> sharers = sharersAcross(plan, pending.takeFirst()).values();
        std::ranges::sort(sharers, {}, &StageId::number);
        for (const StageId& sharer : std::as_const(sharers))
            shareThroughFile(plan, sharer, temporaryStore());
        pending = sharers + pending;
    }
}

} // namespace

void splitIntoDags(Plan& plan, const std::function<Operator()>& temporaryStore) {
    cutSharedRelations(plan, temporaryStore);
    QList<Edge> files = plan.edges();
    if (std::ranges::count(files, EdgeKind::File, &Edge::kind) == 0 && plan.stages().last()->batch == 0)
        return;
    const QHash<StageId, StageId> parts = connectedParts(plan, files);
    files.removeIf([&](const Edge& edge) { return parts[edge.from] == parts[edge.to]; });

    Plan waits(Engine::Tez);
    for (const Stage* stage : plan.stages()) {
        if (parts[stage->id] == stage->id)
            waits.add({.id = stage->id, .batch = stage->batch});
    }
    for (const Edge& edge : std::as_const(files))
        waits.connect({parts[edge.from], parts[edge.to]});
    QHash<StageId, int> dagOf;
    PlanContext context = plan.context();
    QHash<int, int> firstOfBatch;
    for (const Stage* part : inDependencyOrder(waits)) {
        const int first = firstOfBatch.value(part->batch, static_cast<int>(context.dags.size()));
        int dag = firstOfBatch[part->batch] = first;
        for (const StageId& earlier : waits.predecessors(part->id))
            dag = std::max(dag, dagOf.value(earlier, -1) + 1);
        dagOf.insert(part->id, dag);
        if (dag < context.dags.size())
            continue;
        if (dag > first)
            context.dags.last().successors = {dag};
        context.dags << Dag{phrase("pig-%1_scope-%1", dag)};
    }
    for (auto part = parts.begin(); part != parts.end(); ++part)
        plan.edit(part.key(), [&](Stage& stage) { stage.dag = dagOf.value(part.value()); });
    plan.setContext(context);
}

} // namespace pigscope::compiler
