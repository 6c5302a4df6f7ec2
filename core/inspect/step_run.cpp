#include "core/inspect/step_run.h"

#include "core/base/wording.h"
#include "core/compare/diff.h"

namespace pigscope {
namespace {

RunOptions forPart(RunOptions options, int part, int parts) {
    if (options.progress) {
        options.progress = [report = options.progress, part, parts](const RunProgress& progress) {
            report({(part + progress.fraction) / parts, progress.stage});
        };
    }
    return options;
}

} // namespace

QString StepRun::verdict() const {
    qint64 rows = 0;
    for (const RunOutput& output : after.outputs)
        rows += output.rowCount;
    const auto count = [&](qint64 number) {
        return quantityText(number) + (isMadeUp() ? " made-up" : "") + (number == 1 ? " row" : " rows");
    };
    if (!differs()) {
        return (comparison ? "Same " : "") + count(rows) +
               (after.outputs.size() > 1 ? " in " + counted(after.outputs.size(), "output") : QString());
    }
    qint64 missing = 0;
    qint64 extra = 0;
    for (const OutputComparison& output : comparison->outputs) {
        missing += output.missing;
        extra += output.extra;
    }
    QStringList parts;
    if (missing > 0)
        parts << count(missing) + " lost";
    if (extra > 0)
        parts << count(extra) + " extra";
    return "Different rows: " + parts.join(", ");
}

bool takesRows(const Stage* stage) {
    return stage && (packageOf(*stage) || unionInputOf(*stage) || stage->isGroup());
}

std::optional<StageId> stageToTrace(const Comparison& step) {
    if (step.verdict && takesRows(step.before.find(step.verdict->target)))
        return step.verdict->target;
    const QList<const Stage*> stages = step.before.stages();
    const auto first = std::ranges::find_if(stages, takesRows);
    return first == stages.end() ? std::nullopt : std::optional((*first)->id);
}

Result<StepRun> runStep(const Comparison& step, const RunOptions& options) {
    if (step.compiled)
        return runStep(step.compiled(), options);
    const bool isOnePlan = !step.twoPlans && PlanDiff(step.before, step.after).isEmpty();
    const Result<RunResult> before = runPlan(step.before, forPart(options, 0, isOnePlan ? 1 : 2));
    if (!before || isOnePlan)
        return before.map([](const RunResult& result) { return StepRun{result, result, {}}; });

    return runPlan(step.after, forPart(options, 1, 2)).and_then([&](const RunResult& after) {
        return compareRuns(*before, after, options).map([&](const RunComparison& comparison) {
            return StepRun{*before, after, comparison};
        });
    });
}

} // namespace pigscope
