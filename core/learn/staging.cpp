#include "core/learn/staging.h"

#include "core/advice/advise.h"
#include "core/base/wording.h"
#include "core/inspect/search.h"
#include "core/learn/markdown.h"
#include "core/plan/inputs.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace pigscope {
namespace {

const QRegularExpression& placeholder() {
    static const QRegularExpression pattern(R"(\{\{\s*(.*?)\s*\}\})");
    return pattern;
}

const Metric* metricNamed(const QString& id) {
    const auto found =
        std::ranges::find_if(allMetrics(), [&](const Metric& metric) { return id == metric.id; });
    return found == allMetrics().end() ? nullptr : &*found;
}

const QStringList wordedMeasures = {"headline", "rows", "finding"};

bool isPeak(const Metric& metric) {
    return metric.value == &Work::peakRowsHeld || metric.value == &Work::peakBytesHeld;
}

/// Another stage, such as the one that samples for a sort, may hold more than the one that a rule is about.
std::optional<StageId> stageDecidedIn(const Comparison& step) {
    const Stage* stage = step.verdict ? step.after.find(step.verdict->target) : nullptr;
    return stage && packageOf(*stage) ? std::optional(stage->id) : std::nullopt;
}

/// Only a shuffle of several inputs has an index to misread.
std::optional<StageId> stageToBreak(const Comparison& step) {
    const std::optional<StageId> shuffled = stageToTrace(step);
    const Stage* stage = shuffled ? step.after.find(*shuffled) : nullptr;
    return stage && shuffleInputs(step.after, *stage).size() > 1 ? shuffled : std::nullopt;
}

Result<StepRun> runScene(const Scene& scene, const Comparison& step, const std::atomic<bool>* cancel) {
    RunOptions options{.data = {QFileInfo(scene.sample.name).path()}, .cancel = cancel};
    if (scene.cue.fault == ShuffleFault::None)
        return runStep(step, options);
    return runPlan(step.before, options).and_then([&](const RunResult& sound) {
        options.broken = {stageToBreak(step).value(), scene.cue.fault};
        return runPlan(step.after, options).and_then([&](const RunResult& broken) {
            return compareRuns(sound, broken, options).map([&](const RunComparison& rows) {
                return StepRun{sound, broken, rows};
            });
        });
    });
}

/// They rest on the script and its log, as those of the tab beside the lesson do.
Result<Staging> withProblems(Staging staging, const Scene& scene, const std::atomic<bool>* cancel) {
    if (scene.tab != SceneTab::Problems)
        return staging;
    return advice::advise(scene.sample, {.inspect = scene.options, .usesData = false, .cancel = cancel})
        .map([&](const advice::Advice& advice) {
            staging.problems = advice.findings;
            return staging;
        });
}

} // namespace

Result<Measure> measureNamed(const QString& name, const SourceLocation& source) {
    QStringList ids = {"stages", "keys"};
    for (const Metric& metric : allMetrics())
        ids << metric.id;
    const QString side = name.section('.', 0, -2).toLower();
    for (const QString& id : std::as_const(ids)) {
        if (id.compare(name.section('.', -1), Qt::CaseInsensitive) == 0 &&
            (!name.contains('.') || side == "before" || side == "after"))
            return Measure{id, side == "before"};
    }
    return failure(source, phrase("there is no measure %1; after “before.” or “after.” comes one of %2",
                                  inQuotes(name), ids.join(", ")));
}

QString titleOf(const Measure& measure, Engine engine) {
    const Metric* metric = metricNamed(measure.id);
    if (metric)
        return metric->value == &Work::peakRowsHeld ? "rows held at once" : QString(metric->title).toLower();
    return measure.id == "keys" ? "keys" : engine == Engine::Tez ? "vertices" : "jobs";
}

Result<void> checkMeasures(const QString& text, const SourceLocation& start) {
    for (const QRegularExpressionMatch& match : placeholder().globalMatch(text)) {
        const SourceLocation source{
            start.file, start.line + static_cast<int>(text.first(match.capturedStart()).count('\n'))};
        if (const Result<Measure> measure = measureNamed(match.captured(1), source);
            !measure && !wordedMeasures.contains(match.captured(1)))
            return tl::make_unexpected(measure.error());
    }
    return {};
}

Result<qint64> Staging::valueOf(const Measure& measure) const {
    if (measure.id == "stages")
        return std::ranges::count((measure.isBefore ? comparison.before : comparison.after).stages(), false,
                                  &Stage::isGroup);
    return run.map([&](const StepRun& both) {
        const Counters& counters = (measure.isBefore ? both.before : both.after).counters;
        if (const Metric* metric = metricNamed(measure.id))
            return measured && isPeak(*metric) ? counters.stages.value(*measured).*metric->value
                                               : counters.total.*metric->value;
        qint64 keys = 0;
        for (const StageCounters& each : counters.stages)
            keys += each.keys;
        return keys;
    });
}

Result<QString> Staging::filledIn(const QString& text) const {
    const auto wordsFor = [&](const QString& name) -> Result<QString> {
        if (name == "headline")
            return comparison.verdict ? comparison.verdict->headline : QString();
        if (name == "finding")
            return problems.value(0).title;
        if (name == "rows")
            return run.map(&StepRun::verdict);
        return measureNamed(name, {}).and_then([&](const Measure& measure) {
            const Metric* metric = metricNamed(measure.id);
            return valueOf(measure).map(
                [&](qint64 value) { return quantityText(value, metric ? metric->unit : Metric::Unit::Count); });
        });
    };
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : placeholder().globalMatch(text)) {
        Result<QString> words = wordsFor(match.captured(1));
        if (!words)
            return words;
        filled += text.sliced(done, match.capturedStart() - done) + markdown::escaped(*words);
        done = match.capturedEnd();
    }
    return filled + text.sliced(done);
}

Result<Staging> stage(const Scene& scene, const std::atomic<bool>* cancel) {
    return inspect(scene.sample, scene.options).and_then([&](const Inspection& inspection) -> Result<Staging> {
        const Trace& trace = inspection.traces.first();
        const std::optional<TracePosition> whole = positionOf(trace, scene.pass);
        if (scene.pass && !whole)
            return failure({scene.sample.name}, phrase("%1 does not run on this %2 plan", scene.pass->info().id,
                                                       trace.opened.engine()));
        const TracePosition position = whole ? mostTelling(trace, whole->run, whole->part) : TracePosition();
        const Comparison comparison = compareAt(trace, position);
        const Finding* lit = comparison.verdict ? comparison.verdict->finding(scene.light) : nullptr;
        if (!scene.light.isEmpty() && !lit && findInPlans(comparison, scene.light).isEmpty())
            return failure(
                {scene.sample.name},
                phrase("there is nothing to light: %1 is no criterion of this step, and is not in its plans",
                       inQuotes(scene.light)));
        if (scene.cue.fault != ShuffleFault::None && !stageToBreak(comparison))
            return failure({scene.sample.name}, "there is no shuffle of several inputs to break");
        return withProblems({inspection, position, comparison, runScene(scene, comparison, cancel),
                             scene.measuresWholePlan ? std::nullopt : stageDecidedIn(comparison)},
                            scene, cancel);
    });
}

} // namespace pigscope
