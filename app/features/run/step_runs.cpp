#include "app/features/run/step_runs.h"

#include "app/document/document.h"
#include "app/document/stepper.h"
#include "core/compare/diff.h"
#include "core/passes/pig_defects.h"
#include "views/picture/shown_ids.h"
#include "views/results/run_figures.h"
#include "views/results/statement_counters.h"

#include <QFileInfo>

#include <algorithm>

namespace pigscope {
namespace {

/// The second of two plans is drawn under the first's ids, and runs under its own. Plan text stays as it is
/// drawn, with the facts that the first has lent it.
bool runsOwnSecond(const Comparison& step) {
    return step.twoPlans && !step.twoPlans->second.stages().isEmpty() && !step.after.context().optimizedByPig;
}

Comparison runnable(const Comparison& step) {
    Comparison plans = step.compiled ? step.compiled() : step;
    if (runsOwnSecond(step))
        plans.after = step.twoPlans->second;
    return plans;
}

const RunResult& resultOn(Side side, const StepRun& run) {
    return side == Side::Before ? run.before : run.after;
}

std::optional<StepRun> earlierRunOf(const Comparison& plans, const RunSubject& subject,
                                    const RunSeries& series) {
    const auto ran = [](const FinishedRun& earlier, Side side, const Plan& plan, const QString& text) {
        const Plan& old = earlier.plans[side];
        return !text.isEmpty() && earlier.subject.texts[side] == text && old.engine() == plan.engine() &&
               old.context().properties == plan.context().properties && PlanDiff(old, plan).isEmpty();
    };
    const bool isOnePlan = !plans.twoPlans && PlanDiff(plans.before, plans.after).isEmpty();
    for (const FinishedRun& earlier : series.runs) {
        for (const Side side : bothSides) {
            if (isOnePlan && ran(earlier, side, plans.before, subject.texts.before))
                return StepRun{resultOn(side, earlier.run), resultOn(side, earlier.run), {}};
        }
        if (earlier.run.comparison && ran(earlier, Side::Before, plans.before, subject.texts.before) &&
            ran(earlier, Side::After, plans.after, subject.texts.after))
            return earlier.run;
    }
    return std::nullopt;
}

RunContext contextOf(const RunSubject& subject) {
    const Comparison& step = subject.step;
    RunContext context{.names = {"Before", "After"}};
    if (step.twoPlans) {
        const auto nameIn = [](const QString& title) { return QFileInfo(title).fileName(); };
        context.names = {nameIn(step.twoPlans->firstTitle), nameIn(step.twoPlans->secondTitle)};
    }
    context.isForced = !step.after.context().forcedCriteria.isEmpty() ||
                       std::ranges::count(step.decisions, Outcome::Forced, &Decision::outcome) > 0;
    const QList<PigDefect> defects = pigDefects(subject.trace);
    if (const auto wrong = std::ranges::find(defects, PigDefect::Effect::OtherRows, &PigDefect::effect);
        wrong != defects.end())
        context.defect = *wrong;
    return context;
}

FinishedRun finished(const RunSubject& subject, const Comparison& plans, const StepRun& run) {
    const Comparison& step = subject.step;
    FinishedRun done{subject, {plans.before, plans.after}, run, contextOf(subject), {}};
    // All the rows were kept only to be compared.
    for (RunResult* result : {&done.run.before, &done.run.after}) {
        for (RunOutput& output : result->outputs)
            output.kept.reset();
    }
    for (const Side side : bothSides) {
        const Counters& counters = resultOn(side, run).counters;
        const Plan& drawn = side == Side::Before ? step.before : step.after;
        done.figures[side] = step.compiled
                                 ? figuresOf(countersOfStatements(counters, done.plans[side], drawn), drawn)
                                 : figuresOf(counters, done.plans[side]);
    }
    if (runsOwnSecond(step))
        done.figures.after = alignedWithFirst(done.figures.after, step);
    return done;
}

} // namespace

bool isSameSnapshot(const Plan& left, const Plan& right) {
    return left.stages() == right.stages() && left.changedSince(right).isEmpty();
}

RunSubject RunSubject::of(const Document& document, const Stepper& stepper) {
    const TracePosition position = stepper.position().atMove({});
    const Comparison& shown = stepper.comparison();
    RunSubject subject{.step = shown.move ? compareAt(stepper.trace(), position) : shown,
                       .trace = stepper.trace(),
                       .isFix = stepper.showsFix()};
    if (shown.compiled)
        subject.logicalPosition = position;
    const QString& text = document.inspection()->source.text;
    if (const std::optional<OtherInput>& other = stepper.other(); !other || other->isFix)
        subject.texts = {text, other ? other->inspection.source.text : text};
    const Step* step = stepper.step();
    subject.place = {stepper.engine(), subject.isFix ? TracePart::Final : shown.part, shown.pass,
                     step ? step->decision.subject : QString()};
    return subject;
}

bool RunSubject::isSameAs(const RunSubject& other) const {
    if (logicalPosition || other.logicalPosition)
        return logicalPosition == other.logicalPosition && isSameSnapshot(trace.opened, other.trace.opened);
    return place == other.place && isSameSnapshot(step.before, other.step.before) &&
           isSameSnapshot(step.after, other.step.after);
}

std::optional<RowsTable> FinishedRun::sampleAt(const Spot& spot, Side side) const {
    const Comparison& step = subject.step;
    const Counters& counters = resultOn(side, run).counters;
    if (step.compiled) {
        const Plan& drawn = side == Side::Before ? step.before : step.after;
        return pigscope::sampleAt(spot, drawn, countersOfStatements(counters, plans[side], drawn));
    }
    return pigscope::sampleAt(side == Side::After && runsOwnSecond(step) ? ShownIds(step).ownOf(spot) : spot,
                              plans[side], counters);
}

void RunSeries::add(const FinishedRun& run) {
    constexpr qsizetype mostKept = 32;
    runs.prepend(run);
    if (runs.size() > mostKept)
        runs.removeLast();
}

const FinishedRun* RunSeries::find(const RunSubject& subject) const {
    const auto found =
        std::ranges::find_if(runs, [&](const FinishedRun& run) { return run.subject.isSameAs(subject); });
    return found == runs.end() ? nullptr : &*found;
}

const FinishedRun* RunSeries::findAt(const RunSubject::Place& place) const {
    const auto found = std::ranges::find_if(
        runs, [&](const FinishedRun& run) { return run.subject.place == place && !run.subject.isOtherFile(); });
    return found == runs.end() ? nullptr : &*found;
}

RunOutcome runInSeries(const RunSubject& subject, const RunSeries& series, JobControl& control) {
    const Comparison plans = runnable(subject.step);
    RunOptions options{.data = series.data,
                       .sampleRows = 20,
                       .cancel = &control.cancelled,
                       .skipsBlockedStores = series.mode == RunMode::Unblocked};
    options.progress = [&](const RunProgress& progress) { control.progress = progress.fraction; };
    std::optional<ExampleData> examples = series.examples;
    if (series.mode == RunMode::ExampleData && subject.isOtherFile()) {
        options = exampleDataFor(plans, subject.trace, series.data).servedTo(options);
    } else if (series.mode == RunMode::ExampleData) {
        if (!examples)
            examples = exampleDataFor(Comparison(), subject.trace, series.data);
        options = examples->servedTo(options);
    }

    const std::optional<StepRun> earlier = earlierRunOf(plans, subject, series);
    const Result<StepRun> run = earlier ? *earlier : runStep(plans, options);
    if (run) {
        FinishedRun done = finished(subject, plans, *run);
        if (series.mode == RunMode::Unblocked)
            done.context.leftOut = readinessOf(plans, series.data).blocked;
        return {done, {}, examples};
    }
    RunNeeds needs = control.cancelled || series.mode == RunMode::ExampleData
                         ? RunNeeds()
                         : needsOf(plans, series.data, run.error());
    // What was left out is not why the rest failed.
    if (series.mode == RunMode::Unblocked && !needs.runnable.isEmpty() && needs.facts.isEmpty())
        needs = {};
    return {tl::make_unexpected(run.error()), needs, examples};
}

RunNeeds needsOf(const Comparison& step, const DataSource& data, const Diagnostic& refusal) {
    const Comparison plans = runnable(step);
    const Readiness readiness = readinessOf(plans, data);
    RunNeeds needs{.others = readiness.blockers, .runnable = readiness.runnable};
    QStringList asked = refusal.options;
    for (const Blocker& blocker : readiness.blockers)
        asked << blocker.why.options;

    for (const Plan& plan : {plans.before, plans.after}) {
        for (const LoadResolution& load : resolveLoads(plan, data)) {
            if (std::ranges::find(needs.loads, load.path, &LoadResolution::path) == needs.loads.end())
                needs.loads << load;
        }
    }
    needs.facts = omissionsOf(plans.before);
    needs.facts.removeIf([&](const Omission& omission) {
        return omission.need != Need::Run && !asked.contains(omission.option());
    });
    needs.others.removeIf([&](const Blocker& blocker) {
        return blocker.kind == Blocker::Kind::MissingInput ||
               (blocker.kind == Blocker::Kind::Question && !needs.facts.isEmpty());
    });
    return needs;
}

} // namespace pigscope
