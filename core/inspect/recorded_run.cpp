#include "core/inspect/recorded_run.h"

#include "core/base/wording.h"
#include "core/formats/plan_forms.h"

namespace pigscope {

Result<RecordedRun> recordedRun(const RunSummary& summary, const QList<Trace>& traces) {
    const auto tez =
        std::ranges::find(traces, Engine::Tez, [](const Trace& trace) { return trace.opened.engine(); });
    const Trace& trace = tez == traces.end() ? traces.first() : *tez;
    const Plan& plan = trace.opened.context().optimizedByPig ? trace.opened : trace.result();
    return layOver(summary, plan).map([&](const RunFigures& figures) {
        return RecordedRun{summary, plan, figures};
    });
}

Result<RunSummary> readRunSummary(const SourceText& source) {
    const QList<FoundPlan> plans = findPlans(source);
    const auto first = std::ranges::find(plans, &runSummaryForm(), &FoundPlan::form);
    if (first == plans.end())
        return failure({source.name, 1}, "this is not the summary of a Tez run: no line says “DAG Plan:”");
    if (const auto second = std::ranges::find(first + 1, plans.end(), &runSummaryForm(), &FoundPlan::form);
        second != plans.end())
        return failure({source.name, second->line}, "the summary of a second run begins here; keep only one");
    return readAnyPlan(source, first - plans.begin() + 1)
        .value_or(tl::make_unexpected(notAPlan(source)))
        .map([](const ReadPlan& read) { return read.summary.value_or(RunSummary()); });
}

} // namespace pigscope
