#include "core/film/takes.h"

#include "core/base/wording.h"
#include "core/passes/pipeline.h"
#include "core/passes/union_round_robin.h"
#include "core/plan/inputs.h"

namespace pigscope::film {
namespace {

/// A few rows would all go to one task, and many lanes cannot be read.
void setLanes(Takes& takes, const StageId& id, const QString& task) {
    constexpr int usualLanes = 2;
    constexpr int mostLanes = 3;
    const Stage& stage = takes.all.first().plan.stage(id);
    const Parallelism asked = stage.parallelism;
    const bool isAsked = asked.kind == Parallelism::Kind::Requested && asked.tasks > 0;
    const bool needsOneTask =
        !operatorsOfKind<ops::Limit>(stage.body).isEmpty() || !operatorsOfKind<ops::Rank>(stage.body).isEmpty();
    if (isAsked ? asked.tasks <= mostLanes : needsOneTask)
        return;
    const int lanes = isAsked ? mostLanes : usualLanes;
    takes.notes << (isAsked ? phrase("Run with %1 in place of %2.", counted(lanes, task), asked.tasks)
                            : phrase("Run with %1, as no PARALLEL is known.", counted(lanes, task)));
    for (Take& take : takes.all) {
        if (take.plan.find(id))
            take.plan.edit(id, [&](Stage& edited) {
                edited.parallelism = {Parallelism::Kind::Requested, lanes};
            });
    }
}

Take takeOf(const Plan& plan, const StageId& id, FilmKind kind) {
    const Stage& stage = plan.stage(id);
    const auto& package = std::get<ops::Package>(packageOf(stage)->kind);
    const bool hasSecondaryKey = !secondaryKeyOf(plan, stage).isEmpty();
    if (package.packager == ops::Packager::Join)
        return {plan, id, "Streaming", Handling::Streamed};
    if (package.packager == ops::Packager::Lite || kind == FilmKind::Distinct)
        return {plan, id, "Streaming", Handling::InTurn};
    if (package.packager == ops::Packager::Combiner)
        return {plan, id, "Combiner", Handling::Combined};
    if (package.batchSize)
        return {plan, id, hasSecondaryKey ? "Secondary key" : "Accumulator", Handling::Batched};
    return {plan, id, hasSecondaryKey ? "Secondary key" : "Plain", Handling::Whole};
}

QString whyBlocked(const Decision& decision) {
    const auto found = std::ranges::find_if(decision.findings, &Finding::blocks);
    return found == decision.findings.end() ? decision.headline + '.' : found->reason;
}

/// The options that make the join rule stream the input that is wished for, or else the one that the plan does.
PassOptions streaming(PassOptions passes, const QList<ShuffleInput>& inputs, std::optional<int> wished) {
    if (wished && *wished < inputs.size()) {
        passes.streamedInputs.clear();
        passes.stream = *wished == 0 ? StreamChoice{StreamChoice::Kind::First}
                        : *wished + 1 == inputs.size()
                            ? StreamChoice{StreamChoice::Kind::Last}
                            : StreamChoice{StreamChoice::Kind::Alias, inputs[*wished].name()};
    } else if (passes.stream.kind == StreamChoice::Kind::Auto) {
        passes.stream = {};
    }
    return passes;
}

Takes takesOfJoin(const Plan& plan, const FilmSubject& subject, const FilmWishes& wishes,
                  const PassOptions& passes) {
    const Take own = takeOf(plan, subject.stage, subject.kind);
    const bool streams = own.handling == Handling::Streamed;
    const Plan plain = streams ? joinStreaming().undo(plan).value_or(plan) : plan;
    Takes takes{{takeOf(plain, subject.stage, subject.kind)}, streams ? FilmMode::Optimized : FilmMode::Plain};
    const Decision decision = joinStreaming().decide(
        plain, subject.stage,
        streaming(passes, shuffleInputs(plain, plain.stage(subject.stage)), wishes.streamedInput));
    takes.isForced = decision.outcome == Outcome::Forced;
    if (streams && !wishes.streamedInput)
        takes.all << own;
    else if (decision.rewrites())
        takes.all << takeOf(joinStreaming().apply(plain, decision), subject.stage, subject.kind);
    else
        takes.notes << "It cannot stream. " + whyBlocked(decision);
    if (takes.all.size() > 1 && plan.engine() == Engine::Tez)
        takes.notes << "Apache Pig streams a join only on MapReduce.";
    return takes;
}

Takes takesOfGroup(Plan plan, const FilmSubject& subject, const Trace& trace) {
    bool isForced = false;
    for (const Decision& decision : trace.decisions()) {
        isForced = isForced || (decision.target == subject.stage && decision.outcome == Outcome::Forced);
        if (decision.pass == &accumulator() && decision.rewrites() && decision.target == subject.stage)
            plan = accumulator().apply(plan, decision);
    }
    const Take own = takeOf(plan, subject.stage, subject.kind);
    const Stage* naive = trace.start.find(subject.stage);
    const Take plain = naive && packageOf(*naive) ? takeOf(trace.start, subject.stage, subject.kind) : own;
    if (plain.title == own.title)
        return {{own}};
    return {{plain, own}, FilmMode::Optimized, isForced};
}

Takes takesOfUnion(const Plan& unmerged, const StageId& vertex, const Trace& trace, const PassOptions& passes) {
    const Plan plan = withRoundRobinEdges(unmerged, vertex);
    Takes takes{{{plan, vertex, "Union vertex", Handling::UnionVertex}}};
    const Decision decision = unionElimination().decide(plan, vertex, passes);
    if (!decision.rewrites()) {
        takes.notes << "It keeps its vertex. " + whyBlocked(decision);
        return takes;
    }
    const Plan direct = unionElimination().apply(plan, decision);
    for (const Stage* stage : direct.stages()) {
        if (stage->isGroup() && stage->lineage.origins.contains(vertex) && takes.all.size() == 1)
            takes.all << Take{direct, stage->id, "Vertex group", Handling::VertexGroup};
    }
    if (takes.all.size() == 1)
        takes.notes << "Without its vertex it needs no group either: its members are branches of one vertex.";
    takes.modeOfPlan = trace.result().find(vertex) ? FilmMode::Plain : FilmMode::Optimized;
    takes.isForced = decision.outcome == Outcome::Forced;
    return takes;
}

} // namespace

Plan unmergedPlanOf(const Trace& trace) {
    const auto merging = std::ranges::find_if(trace.runs, [](const PassRun& run) {
        return run.pass == &multiQuery() || run.pass == &accumulator() || run.pass == &unionElimination();
    });
    const Plan plan = merging == trace.runs.end() ? trace.result() : merging->before;
    return std::ranges::any_of(plan.stages(), &Stage::isGroup) ? unionElimination().undo(plan).value_or(plan)
                                                               : plan;
}

Result<Takes> takesOf(const Trace& trace, const FilmSubject& subject, const FilmWishes& wishes,
                      PassOptions passes) {
    const Plan plan = unmergedPlanOf(trace);
    if (!plan.find(subject.stage))
        return failure({}, phrase("%1 is no longer in the plan", inQuotes(subject.title)));
    if (subject.kind == FilmKind::MapJoin)
        return Takes{{{plan, subject.stage, "Replicated", Handling::TableInMap}}};
    passes.properties.insert(plan.context().properties);
    const bool isUnion = subject.kind == FilmKind::Union;
    const bool joins = subject.kind == FilmKind::Join || subject.kind == FilmKind::SkewedJoin;
    Takes takes = isUnion ? takesOfUnion(plan, subject.stage, trace, passes)
                  : joins ? takesOfJoin(plan, subject, wishes, passes)
                          : takesOfGroup(plan, subject, trace);
    setLanes(takes, subject.stage, isUnion ? "task" : "reducer");
    if (const QString& own = plan.stage(subject.stage).partitioner; !own.isEmpty())
        takes.notes << phrase("A hash of the key stands in for %1.", oneLine(own, 60));
    return takes;
}

} // namespace pigscope::film
