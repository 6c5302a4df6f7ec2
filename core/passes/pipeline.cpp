#include "core/passes/pipeline.h"

#include "core/passes/logical/logical_pass.h"

namespace pigscope {

const QList<const LogicalPass*>& logicalPasses() {
    static const QList<const LogicalPass*> passes = {
        &constantFolding(), &filterPushdown(), &flattenPushdown(),
        &columnPruning(),   &forEachMerging(), &limitPushdown(),
    };
    return passes;
}

const QList<const Pass*>& stagePasses() {
    static const QList<const Pass*> passes = {
        &unionRoundRobin(), &orderStreaming(), &combiner(),    &secondaryKey(),
        &joinStreaming(),   &multiQuery(),     &accumulator(), &unionElimination(),
    };
    return passes;
}

const QList<const Pass*>& allPasses() {
    static const QList<const Pass*> passes =
        QList<const Pass*>(logicalPasses().begin(), logicalPasses().end()) + stagePasses();
    return passes;
}

QStringList passIds() {
    QStringList ids;
    for (const Pass* pass : allPasses())
        ids << pass->info().id;
    return ids;
}

const Pass* findPass(const QString& id) {
    const auto found = std::ranges::find(allPasses(), id, [](const Pass* pass) { return pass->info().id; });
    return found == allPasses().end() ? nullptr : *found;
}

const Criterion* findCriterion(const QString& id) {
    for (const Pass* pass : allPasses()) {
        for (const Criterion* criterion : pass->criteria()) {
            if (criterion->id == id)
                return criterion;
        }
    }
    return nullptr;
}

} // namespace pigscope
