#include "core/inspect/comparison.h"

#include "core/base/wording.h"
#include "core/passes/pipeline.h"
#include "core/plan/inputs.h"

namespace pigscope {
namespace {

/// Greater is more telling.
auto interest(const Decision& decision) {
    const bool isHeadliner = decision.pass == &joinStreaming() || decision.pass == &unionElimination();
    const bool needsExplaining = decision.outcome == Outcome::Blocked || decision.outcome == Outcome::Forced;
    return std::tuple(decision.candidate, isHeadliner, needsExplaining, decision.outcome == Outcome::Applied,
                      decision.assumed);
}

struct Census {
    qsizetype stages = 0;
    qsizetype groups = 0;
    qsizetype edges = 0;
    qsizetype heldBags = 0;
};

qsizetype bagsHeldBy(const Plan& plan, const Stage& stage) {
    const Operator* package = packageOf(stage);
    if (!package)
        return 0;
    const bool streamsOne = package->isPackage(ops::Packager::Join) || package->isPackage(ops::Packager::Lite);
    return shuffleInputs(plan, stage).size() - (streamsOne ? 1 : 0);
}

Census censusOf(const Plan& plan, const QList<Decision>& decisions) {
    Census census;
    for (const Stage* stage : plan.stages()) {
        (stage->isGroup() ? census.groups : census.stages) += 1;
        // Rows cross once from a member to the group's target, and not at all to a group that stores.
        for (const StageId& successor : stage->isGroup() ? QList<StageId>() : plan.successors(stage->id))
            census.edges += plan.stage(successor).isGroup() ? plan.successors(successor).size() : 1;
    }
    for (const Decision& decision : decisions) {
        const bool holdsBags = decision.pass == &joinStreaming() || decision.pass == &orderStreaming();
        if (const Stage* stage = plan.find(decision.target); stage && holdsBags)
            census.heldBags += bagsHeldBy(plan, *stage);
    }
    return census;
}

} // namespace

TracePosition mostTelling(const Trace& trace, std::optional<qsizetype> run) {
    TracePosition best{run, {}};
    const Decision* bestDecision = nullptr;
    for (qsizetype runIndex = run.value_or(0); runIndex < (run ? *run + 1 : trace.runs.size()); ++runIndex) {
        const QList<Step>& steps = trace.runs[runIndex].steps;
        for (qsizetype stepIndex = 0; stepIndex < steps.size(); ++stepIndex) {
            const Decision& decision = steps[stepIndex].decision;
            if (!bestDecision || interest(decision) > interest(*bestDecision)) {
                bestDecision = &decision;
                best = {runIndex, stepIndex};
            }
        }
    }
    return best;
}

QList<Saving> Comparison::savings() const {
    const Census from = censusOf(before, decisions);
    const Census to = censusOf(after, decisions);
    const bool isTez = before.engine() == Engine::Tez;
    QList<Saving> figures = {{isTez ? "Vertices" : "Jobs", from.stages, to.stages}};
    if (from.groups + to.groups > 0)
        figures << Saving{"Vertex groups", from.groups, to.groups};
    if (isTez)
        figures << Saving{"Edges with rows", from.edges, to.edges};
    if (from.heldBags + to.heldBags > 0)
        figures << Saving{"Bags held per key", from.heldBags, to.heldBags};
    return figures;
}

Comparison compareAt(const Trace& trace, const TracePosition& position) {
    if (!position.run)
        return {nullptr, trace.opened, trace.opened, {}, {}, {}};
    const PassRun& run = trace.runs[*position.run];
    if (position.step) {
        const Step& step = run.steps[*position.step];
        Comparison comparison{run.pass, step.before, step.after, {step.decision}, step.decision, {}};
        const QList<Move> moves = position.move ? step.moves() : QList<Move>();
        if (const qsizetype index = position.move.value_or(0); index < moves.size()) {
            comparison.before = index == 0 ? step.before : moves[index - 1].plan;
            comparison.after = moves[index].plan;
            comparison.move = {moves[index], index, moves.size()};
        }
        return comparison;
    }
    Comparison whole{run.pass, run.before, run.after, {}, {}, run.skipped};
    for (const Step& step : run.steps)
        whole.decisions << step.decision;
    if (const std::optional<qsizetype> telling = mostTelling(trace, position.run).step)
        whole.verdict = whole.decisions[*telling];
    return whole;
}

TracePosition counterpartOf(const Comparison& shown, const TracePosition& position, const Trace& trace) {
    const auto run = std::ranges::find(trace.runs, shown.pass, &PassRun::pass);
    if (run == trace.runs.end())
        return {};
    const qsizetype runIndex = run - trace.runs.begin();
    if (!position.step || !shown.verdict)
        return {runIndex, {}};
    const auto isSame = [&](const Step& step) { return step.decision.subject == shown.verdict->subject; };
    if (*position.step < run->steps.size() && isSame(run->steps[*position.step])) {
        const bool keepsMove = position.move && *position.move < run->steps[*position.step].moves().size();
        return {runIndex, position.step, keepsMove ? position.move : std::nullopt};
    }
    const auto step = std::ranges::find_if(run->steps, isSame);
    return step == run->steps.end() ? mostTelling(trace, runIndex)
                                    : TracePosition{runIndex, step - run->steps.begin()};
}

QString sizeText(const Plan& plan) {
    const Census census = censusOf(plan, {});
    if (plan.engine() == Engine::MapReduce)
        return counted(census.stages, "job");
    const QString vertices = counted(census.stages, "vertex", "vertices");
    return census.groups == 0 ? vertices : vertices + ", " + counted(census.groups, "group");
}

} // namespace pigscope
