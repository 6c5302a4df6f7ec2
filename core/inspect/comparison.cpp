#include "core/inspect/comparison.h"

#include "core/base/wording.h"
#include "core/compile/compile.h"
#include "core/passes/logical/logical_trace.h"
#include "core/passes/logical/statement_plan.h"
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
    // Until the join rule's last move, a join package has no input to stream.
    const std::optional<ShuffleLayout> shuffle = streamingShuffleOf(stage);
    const bool streamsOne = (shuffle && shuffle->streamedInput != ShuffleLayout::undecided) ||
                            package->isPackage(ops::Packager::Lite);
    return shuffleInputs(plan, stage).size() - (streamsOne ? 1 : 0);
}

Census censusOf(const Plan& plan, const QList<Decision>& decisions) {
    Census census;
    for (const Stage* stage : plan.stages()) {
        (stage->isGroup() ? census.groups : census.stages) += stage->fetched ? 0 : 1;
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

bool showsStatements(const Plan& plan) {
    const Stage* first = plan.stages().value(0);
    return first && first->kind == StageKind::Statement;
}

qsizetype columnsLoadedBy(const Plan& statements) {
    qsizetype columns = 0;
    for (const Stage* stage : statements.stages()) {
        for (const Operator* load : operatorsOfKind<ops::Load>(stage->body))
            columns += load->schema.size();
    }
    return columns;
}

/// The operators that compile to just one keep the ids that they are shown with, so a run's counts find them.
Plan compiledWithRowIds(latin::LogicalPlan logical, Engine engine) {
    for (latin::RelationId id = 0; id < logical.size(); ++id) {
        if (Operator& op = logical[id].op; op.is<ops::Filter>() || op.is<ops::ForEach>())
            op.id = rowOf(id);
    }
    return compile(logical, engine);
}

/// Puts in the plans on either side of a logical position.
Comparison withStatements(Comparison shown, const Trace& trace, const TracePosition& position) {
    const qsizetype run = position.run.value_or(0);
    const qsizetype from = position.step.value_or(0);
    const qsizetype to = position.step ? from + 1 : position.run ? trace.logicalRuns[run].steps.size() : 0;
    const auto planOf = [logical = trace.logical, run, engine = trace.opened.engine()](auto make,
                                                                                       qsizetype steps) {
        return make(logical->planAfter(run, steps), engine);
    };
    const bool changes = trace.logical->marks[run][from] != trace.logical->marks[run][to];

    shown.before = planOf(statementPlan, from);
    shown.after = changes ? planOf(statementPlan, to) : shown.before;
    shown.compiled = [planOf, from, to, changes] {
        const Plan before = planOf(compiledWithRowIds, from);
        // The two have no ids in common to compare by.
        return changes ? Comparison{.before = before,
                                    .after = planOf(compiledWithRowIds, to),
                                    .twoPlans = TwoPlans()}
                       : Comparison{.before = before, .after = before};
    };
    return shown;
}

Comparison compareRecorded(const Trace& trace, const TracePosition& position) {
    if (!position.run) {
        const Plan& plan = position.part == TracePart::Final ? trace.result() : trace.opened;
        return {nullptr, plan, plan, {}, {}, {}};
    }
    const PassRun& run = runsOf(trace, position.part)[*position.run];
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
    if (const std::optional<qsizetype> telling = mostTelling(trace, position.run, position.part).step)
        whole.verdict = whole.decisions[*telling];
    return whole;
}

} // namespace

QList<TracePart> partsOf(const Trace& trace) {
    return trace.logical ? QList{TracePart::Logical, TracePart::Stages, TracePart::Final}
                         : QList{TracePart::Stages};
}

const QList<PassRun>& runsOf(const Trace& trace, TracePart part) {
    static const QList<PassRun> none;
    return part == TracePart::Logical ? trace.logicalRuns : part == TracePart::Stages ? trace.runs : none;
}

std::optional<TracePosition> positionOf(const Trace& trace, const Pass* pass) {
    for (const TracePart part : partsOf(trace)) {
        const QList<PassRun>& runs = runsOf(trace, part);
        if (const auto run = std::ranges::find(runs, pass, &PassRun::pass); run != runs.end())
            return TracePosition{.run = run - runs.begin(), .part = part};
    }
    return std::nullopt;
}

QString titleOf(const Trace& trace, TracePart part) {
    if (part != TracePart::Stages)
        return part == TracePart::Logical ? "Script as written" : "Final plan";
    if (trace.logical)
        return "Compile to " + toText(trace.opened.engine());
    return trace.opened.context().optimizedByPig ? "Pig's plan" : "Compiled plan";
}

TracePosition mostTelling(const Trace& trace, std::optional<qsizetype> run, TracePart part) {
    const QList<PassRun>& runs = runsOf(trace, part);
    TracePosition best{.run = run, .part = part};
    const Decision* bestDecision = nullptr;
    for (qsizetype runIndex = run.value_or(0); runIndex < (run ? *run + 1 : runs.size()); ++runIndex) {
        const QList<Step>& steps = runs[runIndex].steps;
        for (qsizetype stepIndex = 0; stepIndex < steps.size(); ++stepIndex) {
            const Decision& decision = steps[stepIndex].decision;
            if (!bestDecision || interest(decision) > interest(*bestDecision)) {
                bestDecision = &decision;
                best = {runIndex, stepIndex, {}, part};
            }
        }
    }
    return best;
}

QList<Saving> Comparison::savings() const {
    if (part == TracePart::Logical) {
        QList<Saving> figures = {{"Statements", before.stages().size(), after.stages().size()}};
        if (const qsizetype loaded = columnsLoadedBy(before); loaded != columnsLoadedBy(after))
            figures << Saving{"Columns loaded", loaded, columnsLoadedBy(after)};
        return figures;
    }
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

QString Comparison::planHeadline() const {
    if (part != TracePart::Stages)
        return part == TracePart::Logical ? "The script as it was written" : "The plan after all passes";
    if (before.stages().isEmpty())
        return "No job started";
    return before.context().optimizedByPig ? "The plan as Pig printed it" : "The plan before the stage passes";
}

Comparison compareAt(const Trace& trace, const TracePosition& position) {
    Comparison shown = compareRecorded(trace, position);
    shown.part = position.part;
    return position.part == TracePart::Logical ? withStatements(shown, trace, position) : shown;
}

TracePosition counterpartOf(const Comparison& shown, const TracePosition& position, const Trace& trace) {
    const std::optional<TracePosition> whole = positionOf(trace, shown.pass);
    if (!whole)
        return {.part = !shown.pass && trace.logical ? position.part : TracePart::Stages};
    if (!position.step || !shown.verdict)
        return *whole;
    const QList<Step>& steps = runsOf(trace, whole->part)[whole->run.value_or(0)].steps;
    const auto isSame = [&](const Step& step) { return step.decision.subject == shown.verdict->subject; };
    if (*position.step < steps.size() && isSame(steps[*position.step])) {
        const bool keepsMove = position.move && *position.move < steps[*position.step].moves().size();
        return whole->atStep(position.step).atMove(keepsMove ? position.move : std::nullopt);
    }
    const auto step = std::ranges::find_if(steps, isSame);
    return step == steps.end() ? mostTelling(trace, whole->run, whole->part)
                               : whole->atStep(step - steps.begin());
}

QString sizeText(const Plan& plan) {
    const Census census = censusOf(plan, {});
    if (showsStatements(plan))
        return counted(census.stages, "statement");
    if (plan.engine() == Engine::MapReduce)
        return counted(census.stages, "job");
    const QString vertices = counted(census.stages, "vertex", "vertices");
    return census.groups == 0 ? vertices : vertices + ", " + counted(census.groups, "group");
}

} // namespace pigscope
