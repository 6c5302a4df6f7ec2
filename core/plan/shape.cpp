#include "core/plan/shape.h"

#include "core/base/wording.h"
#include "core/plan/inputs.h"

namespace pigscope {
namespace {

/// What is wrong with a stage, as the end of a sentence about it.
using Complaint = std::optional<QString>;

/// The passes find an operator by its id, so one that stands twice would be rewritten in the wrong place.
Result<void> checkIds(const Plan& plan, const Stage& stage) {
    // Pig prints one id in several of a job's plans, and a Demux's plan for each job that shares it. The passes
    // that would trip over that do not run on what Pig has optimized.
    const bool isPigs = plan.context().optimizedByPig;
    if (isPigs && !operatorsOfKind<ops::Demux>(stage.body).isEmpty())
        return {};
    QHash<OperatorId, int> lines;
    for (const Operator* op : isPigs ? operatorsOf(stage.body) : operatorsOf(stage)) {
        if (lines.contains(op->id))
            return failure(op->source,
                           isPigs ? phrase("operator %1 is here and on line %2", op->id, lines[op->id])
                                  : phrase("%1 has two operators with the same id, %2", stage.id, op->id));
        lines[op->id] = op->source.line;
    }
    return {};
}

/// Multi-query merges stages that share rows, so until then no two of them may have an id in common.
Result<void> checkIdsBeforeMerging(const Plan& plan) {
    const QList<const Stage*> stages = plan.stages();
    if (std::ranges::none_of(stages, &Stage::sharesRows))
        return {};
    QHash<OperatorId, StageId> owners;
    for (const Stage* stage : stages) {
        for (const Operator* op : operatorsOf(*stage)) {
            if (const StageId owner = owners.value(op->id, stage->id); owner != stage->id)
                return failure(op->source,
                               phrase("%1 and %2 both have an operator %3", owner, stage->id, op->id));
            owners[op->id] = stage->id;
        }
    }
    return {};
}

/// Pig repeats ids among nested plans, but never within one, where the id says which operator ends it.
bool feedsItself(const Operator& leaf) {
    return std::ranges::count(operatorsOf(leaf.inputs), leaf.id, &Operator::id) > 0;
}

Complaint ofOperator(const Operator& op) {
    if (const auto leaf = std::ranges::find_if(op.nested, feedsItself); leaf != op.nested.end())
        return phrase("has an operator, %1, that is among its own inputs", leaf->id);
    if (op.is<ops::Package>() && !op.nested.isEmpty() && !op.nested.first().is<ops::ForEach>())
        return "has a Package whose nested plan is not a ForEach";
    if (const auto* choice = op.as<ops::Conditional>();
        choice && std::max({choice->condition, choice->whenTrue, choice->whenFalse}) > 2)
        return phrase("has a conditional, %1, with only three inputs to choose from", op.id);
    return std::nullopt;
}

Complaint ofOperators(const Plan& plan, const Stage& stage) {
    QList<const Operator*> operators = operatorsOf(stage, Reach::Everything);
    const QList<Edge> edges = plan.edgesFrom(stage.id);
    for (const Edge& edge : edges)
        operators << operatorsOf(edge.combiner.plan, Reach::Everything);
    for (const Operator* op : std::as_const(operators)) {
        if (Complaint complaint = ofOperator(*op))
            return complaint;
    }
    const Operator* package = packageOf(stage);
    const std::optional<ShuffleLayout> shuffle = package ? package->as<ops::Package>()->shuffle : std::nullopt;
    if (shuffle && (shuffle->inputCount != shuffleInputs(plan, stage).size() ||
                    shuffle->streamedInput >= std::max(shuffle->inputCount, 1)))
        return "has a shuffle that does not fit its inputs";
    return std::nullopt;
}

/// One tree, with more in it than its source, unless that source sends its rows on by itself.
bool isOneChain(const Pipeline& pipeline) {
    return pipeline.size() == 1 && !(pipeline.first().inputs.isEmpty() && pipeline.first().writesTo.isEmpty());
}

Complaint ofPipelines(const Plan&, const Stage& stage) {
    const bool isJob = stage.kind == StageKind::Job;
    if (!isOneChain(isJob ? stage.map : stage.body))
        return "must be one chain of operators, from its input to its output";
    for (const Pipeline* pipeline :
         isJob ? QList{&stage.combiner.plan, &stage.body} : QList<const Pipeline*>()) {
        if (!pipeline->isEmpty() && !(isOneChain(*pipeline) && rootOf(pipeline->first()).is<ops::Package>()))
            return "has a combine or reduce plan that is not one chain from a Package on";
    }
    for (const Operator* op : operatorsOf(stage)) {
        if (op->isSource() && !op->inputs.isEmpty())
            return phrase("gives an input to operator %1, which takes none", op->id);
        if (op->nested.size() < aboutOf(op->kind).leastNested)
            return phrase("lacks a nested plan of operator %1", op->id);
    }
    return std::nullopt;
}

Complaint ofShuffle(const Plan& plan, const Stage& stage) {
    const Operator* package = packageOf(stage);
    if (package && (!consumerOf(stage.body, *package) || shuffleInputs(plan, stage).isEmpty()))
        return "has a Package that no Rearrange feeds, or that nothing follows";
    if (stage.shufflesUnion && !(package && stage.kind == StageKind::Vertex &&
                                 consumerOf(stage.body, *package) != &stage.body.first()))
        return "shuffles a union, and so must be a vertex with a Package, its ForEach and an output";
    return std::nullopt;
}

Complaint ofSharing(const Plan& plan, const Stage& stage) {
    if (stage.sharesRows && plan.successors(stage.id).isEmpty())
        return "shares its rows, and no stage reads them";
    if (stage.sharesRows && stage.kind == StageKind::Job &&
        !(stage.body.isEmpty() ? stage.map : stage.body).first().is<ops::Store>())
        return "shares its rows, and does not end in a Store";
    return std::nullopt;
}

} // namespace

Result<void> checkPhysicalSection(const Pipeline& section) {
    for (const Operator* op : operatorsOf(section, Reach::Everything)) {
        if (const Complaint complaint = ofOperator(*op))
            return failure(op->source, "the physical plan " + *complaint);
    }
    return {};
}

Result<void> checkShape(const Plan& plan) {
    for (const Stage* stage : plan.stages()) {
        if (Result<void> ids = checkIds(plan, *stage); !ids)
            return ids;
        // Pig's text may show a stage in part, and only passes that allow for that run on it.
        const bool isWhole = !plan.context().optimizedByPig && !stage->isGroup() && stage->nativeJob.isEmpty();
        for (const auto check :
             isWhole ? QList{ofPipelines, ofOperators, ofShuffle, ofSharing} : QList{ofOperators}) {
            if (const Complaint complaint = check(plan, *stage))
                return failure(stage->source, phrase("%1 %2", stage->id, *complaint));
        }
    }
    return checkIdsBeforeMerging(plan).and_then(
        [&] { return checkPhysicalSection(plan.context().physicalSection); });
}

} // namespace pigscope
