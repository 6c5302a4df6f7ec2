#include "core/facts/recovery/implied_facts.h"

#include "core/facts/recovery/logical_section.h"
#include "core/facts/recovery/physical_unions.h"
#include "core/plan/file_links.h"
#include "core/plan/graph.h"
#include "core/plan/inputs.h"
#include "core/plan/vertex_groups.h"

namespace pigscope::explain {
namespace {

QList<StageId> stageIdsOf(const Plan& plan) {
    QList<StageId> ids;
    for (const Stage* stage : plan.stages())
        ids << stage->id;
    return ids;
}

/// The path that a skewed join's sampler and its partitioning job both load tells that they belong together.
void linkSkewSamples(Plan& plan) {
    QHash<QString, StageId> samplers;
    for (const Stage* job : plan.stages()) {
        const bool partitions =
            std::ranges::any_of(operatorsOfKind<ops::Rearrange>(job->map), [](const Operator* op) {
                return op->as<ops::Rearrange>()->mode == ops::RearrangeMode::Partition;
            });
        for (const Operator* op : operatorsOfKind<ops::Load>(job->map)) {
            const auto& load = std::get<ops::Load>(op->kind);
            if (load.function.shortName() == "PoissonSampleLoader")
                samplers[load.path] = job->id;
            else if (partitions && samplers.contains(load.path))
                plan.connect({samplers.take(load.path), job->id, EdgeKind::File});
        }
    }
}

/// A replicated join does not print the files of its tables. The physical section names the operators behind
/// them.
void linkReplicatedTables(Plan& plan) {
    const PhysicalIndex physical(plan.context().physicalSection);
    QHash<OperatorId, StageId> storedBy;
    for (const Stage* job : plan.stages()) {
        for (const Operator* op : operatorsOfKind<ops::Join>(*job)) {
            const Operator* original = physical.find(op->id);
            for (const Operator& input : original ? original->inputs : Pipeline()) {
                if (storedBy.contains(input.id))
                    plan.connect({storedBy[input.id], job->id, EdgeKind::File});
            }
        }
        for (const Operator* store : operatorsOfKind<ops::Store>(*job)) {
            if (!store->inputs.isEmpty() && isTemporaryPath(store->as<ops::Store>()->path))
                storedBy[store->inputs.first().id] = job->id;
        }
    }
}

void indexRearranges(Stage& stage, const PhysicalIndex& physical) {
    editOperators(stage, Reach::Rows, [&](Operator& op) {
        for (int index = 0; op.is<ops::Union>() && index < op.inputs.size(); ++index) {
            if (auto* rearrange = op.inputs[index].as<ops::Rearrange>())
                rearrange->index = index;
        }
        auto* rearrange = op.as<ops::Rearrange>();
        const Operator* shuffle = physical.consumersOf(op.id).value(0);
        if (rearrange && shuffle && shuffle->is<ops::GlobalRearrange>())
            rearrange->index = static_cast<int>(std::ranges::find(shuffle->inputs, op.id, &Operator::id) -
                                                shuffle->inputs.begin());
    });
}

/// The ForEach that followed the Package in the physical section, if it is still the one that was fused.
std::optional<Operator> absorbedForEach(const Operator& package, const PhysicalIndex& physical) {
    const QList<const Operator*> consumers = physical.consumersOf(package.id);
    const auto* forEach = consumers.size() == 1 ? consumers.first()->as<ops::ForEach>() : nullptr;
    if (!forEach || forEach->flattens != package.as<ops::Package>()->flattens)
        return std::nullopt;
    // Anything but a projection was optimized away in between, or Pig would not have fused it.
    const QList<const Operator*> inside = operatorsOf(consumers.first()->nested, Reach::Everything);
    if (!std::ranges::all_of(inside, &Operator::is<ops::Project>))
        return std::nullopt;
    Operator absorbed = *consumers.first();
    absorbed.inputs.clear();
    return absorbed;
}

void completeJoinPackage(Operator& op, int inputCount, const PhysicalIndex& physical) {
    std::optional<ShuffleLayout>& shuffle = op.as<ops::Package>()->shuffle;
    const int last = std::max(inputCount - 1, 0);
    shuffle = {inputCount, shuffle ? std::min(shuffle->streamedInput, last) : last};
    if (const std::optional<Operator> forEach = absorbedForEach(op, physical))
        op.nested = {*forEach};
}

bool findsQuantiles(const Stage& stage) {
    return std::ranges::any_of(operatorsOfKind<ops::Call>(stage, Reach::Everything), [](const Operator* call) {
        return call->as<ops::Call>()->function.shortName() == "FindQuantilesTez";
    });
}

/// The stages whose rows meet a ForEach of the script, there or later. Only such a ForEach leaves columns
/// unused.
QSet<StageId> stagesBeforePicking(const Plan& plan) {
    const auto picks = [](const Operator* op) {
        return (op->is<ops::ForEach>() && op->type != DataType::Tuple) || op->isPackage(ops::Packager::Join);
    };
    QSet<StageId> stages;
    for (const Stage* stage : successorsFirst(plan)) {
        if (std::ranges::any_of(operatorsOf(*stage), picks) ||
            std::ranges::any_of(plan.successors(stage->id),
                                [&](const StageId& id) { return stages.contains(id); }))
            stages << stage->id;
    }
    return stages;
}

/// A Tez sort is the vertex after the one that partitions by quantiles.
void markSortVertices(Plan& plan) {
    for (const StageId& id : stageIdsOf(plan)) {
        if (!findsQuantiles(plan.stage(id)))
            continue;
        for (const StageId& partitioner : plan.successors(id)) {
            for (const StageId& sort : plan.successors(partitioner))
                plan.edit(sort, [](Stage& stage) { stage.globalSort = packageOf(stage) != nullptr; });
        }
    }
}

} // namespace

void linkJobs(Plan& plan) {
    for (const Edge& link : fileLinks(plan))
        plan.connect(link);
    linkSkewSamples(plan);
    linkReplicatedTables(plan);
}

void addImpliedFacts(Plan& plan) {
    const PhysicalIndex physical(plan.context().physicalSection);
    const QList<StageId> stages = stageIdsOf(plan);
    for (const StageId& id : stages)
        plan.edit(id, [&](Stage& stage) { indexRearranges(stage, physical); });
    for (const StageId& id : stages) {
        const Operator* package = packageOf(plan.stage(id));
        if (!package || !package->isPackage(ops::Packager::Join))
            continue;
        const auto inputCount = static_cast<int>(shuffleInputs(plan, plan.stage(id)).size());
        plan.edit(id, [&](Stage& stage) {
            editOperators(stage.body, Reach::Rows, [&](Operator& op) {
                if (op.isPackage(ops::Packager::Join))
                    completeJoinPackage(op, inputCount, physical);
            });
        });
    }
    markSortVertices(plan);
    nameUnionVertices(plan, physical);
    markWhatIsOpen(plan);
}

void markWhatIsOpen(Plan& plan) {
    const LogicalSection logical(plan.context().logicalSection);
    const QSet<StageId> picking = stagesBeforePicking(plan);
    for (const StageId& id : stageIdsOf(plan)) {
        plan.edit(id, [&](Stage& stage) {
            editOperators(stage, Reach::Everything, [&](Operator& op) {
                if (auto* load = op.as<ops::Load>())
                    load->mayBePruned = picking.contains(id) && !isTemporaryPath(load->path) &&
                                        !load->function.shortName().endsWith("SampleLoader") &&
                                        !logical.find(LogicalKind::Load, op.alias);
                // Pig's own sort of a sample has no alias.
                if (auto* sort = op.as<ops::Sort>())
                    sort->mayHaveLimit = !op.alias.isEmpty() && !sort->limit;
            });
        });
    }
}

} // namespace pigscope::explain
