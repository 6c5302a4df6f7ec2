#include "core/plan/graph.h"

#include <QSet>

namespace pigscope {
namespace {

using Neighbours = QList<StageId> (Plan::*)(const StageId&) const;

struct DepthFirstWalk {
    QList<StageId> finished;
    std::optional<StageId> onCycle;
};

// With its own stack: a plan may be a chain of thousands of stages.
DepthFirstWalk walkDepthFirst(const Plan& plan, const QList<StageId>& starts, Neighbours neighbours) {
    struct Visit {
        StageId stage;
        QList<StageId> pending;
    };
    DepthFirstWalk walk;
    QHash<StageId, bool> isFinished;
    QList<Visit> path = {{{}, starts}};
    while (path.size() > 1 || !path.last().pending.isEmpty()) {
        if (path.last().pending.isEmpty()) {
            walk.finished << path.takeLast().stage;
            isFinished[walk.finished.last()] = true;
            continue;
        }
        const StageId next = path.last().pending.takeFirst();
        if (!isFinished.contains(next)) {
            isFinished.insert(next, false);
            path << Visit{next, (plan.*neighbours)(next)};
        } else if (!isFinished[next] && !walk.onCycle) {
            walk.onCycle = next;
        }
    }
    return walk;
}

QList<const Stage*> walkWholePlan(const Plan& plan, Neighbours neighbours) {
    QList<StageId> starts;
    for (const Stage* stage : plan.stages())
        starts << stage->id;
    QList<const Stage*> order;
    for (const StageId& id : walkDepthFirst(plan, starts, neighbours).finished)
        order << &plan.stage(id);
    return order;
}

} // namespace

QList<const Stage*> inDependencyOrder(const Plan& plan) {
    QList<const Stage*> order = walkWholePlan(plan, &Plan::predecessors);
    std::ranges::stable_sort(order, {}, &Stage::batch);
    return order;
}

QList<const Stage*> successorsFirst(const Plan& plan) {
    return walkWholePlan(plan, &Plan::successors);
}

bool descendsFrom(const Plan& plan, const StageId& stage, const StageId& ancestor) {
    return walkDepthFirst(plan, {stage}, &Plan::predecessors).finished.contains(ancestor);
}

std::optional<StageId> stageOnCycle(const Plan& plan, const QList<StageId>& starts) {
    return walkDepthFirst(plan, starts, &Plan::successors).onCycle;
}

} // namespace pigscope
