#include "core/formats/text/secondary_keys.h"

#include "core/facts/recovery/physical_index.h"
#include "core/plan/inputs.h"

namespace pigscope::explain {
namespace {

qsizetype sortsIn(const Operator& op) {
    return operatorsOfKind<ops::Sort>(op.nested).size();
}

bool hasLostSort(const Operator& op, const PhysicalIndex& physical) {
    const auto isTrace = [](const Operator* step) {
        const auto* project = step->as<ops::Project>();
        return step->is<ops::SortedDistinct>() ||
               (project && project->fromRelation && step->inputs.value(0).is<ops::Project>());
    };
    const Operator* original = physical.find(op.id);
    return op.is<ops::ForEach>() && (std::ranges::any_of(operatorsOf(op.nested), isTrace) ||
                                     (original && sortsIn(*original) > sortsIn(op)));
}

bool showsSecondarySort(const Plan& plan, const Stage& vertex, const PhysicalIndex& physical) {
    const Operator* package = packageOf(vertex);
    if (vertex.kind != StageKind::Vertex || !package || package->alias.isEmpty())
        return false;
    // The Rearrange's key has become a tuple, which shows unless it was one.
    if (package->as<ops::Package>()->keyType == DataType::Tuple)
        return std::ranges::any_of(operatorsOf(vertex.body),
                                   [&](const Operator* op) { return hasLostSort(*op, physical); });
    const QList<ShuffleInput> inputs = shuffleInputs(plan, vertex);
    const auto* rearrange =
        inputs.size() == 1 ? inputs.first().rearranges.first().op->as<ops::Rearrange>() : nullptr;
    return rearrange && rearrange->keyType == DataType::Tuple &&
           package->as<ops::Package>()->keyType != DataType::Unknown;
}

} // namespace

void markSecondarySorts(Plan& plan) {
    const Plan given = plan;
    const PhysicalIndex physical(given.context().physicalSection);
    for (const Stage* vertex : given.stages()) {
        if (showsSecondarySort(given, *vertex, physical))
            plan.edit(vertex->id, [](Stage& stage) { stage.secondarySort = true; });
    }
}

} // namespace pigscope::explain
