#include "views/results/run_figures.h"

#include "core/base/wording.h"
#include "core/compare/structure.h"
#include "core/inspect/two_plans.h"
#include "core/passes/holdings.h"
#include "core/reports/run_report.h"

namespace pigscope {

namespace {

QString tasksText(const Stage& stage, const StageCounters& work) {
    if (stage.kind != StageKind::Job || stage.fetched)
        return counted(work.tasks, "task");
    const qint64 reducers = work.tasks - work.mapTasks;
    return counted(work.mapTasks, "map") + (reducers > 0 ? ", " + counted(reducers, "reducer") : "");
}

/// Notes the stage that has the most of something, unless another is the costliest already.
void noteCostliest(Figures& figures, const Plan& plan, const QString& cost,
                   const std::function<qint64(const Stage&)>& amountOf) {
    if (!figures.costliest.isEmpty())
        return;
    qint64 most = 0;
    for (const Stage* stage : plan.stages()) {
        if (const qint64 amount = amountOf(*stage); amount > most) {
            most = amount;
            figures.costliest = stage->id;
            figures.cost = cost;
        }
    }
}

/// The batches of an accumulator do not count.
qint64 costlyRowsHeld(const Plan& plan, const Stage& stage, qint64 peak) {
    const std::optional<Holdings> holdings = peak >= fewestCostlyRows ? holdingsOf(plan, stage) : std::nullopt;
    return holdings && std::ranges::count(holdings->inputs, Holding::Whole, &HeldInput::holding) > 0 ? peak : 0;
}

} // namespace

Figures figuresOf(const Counters& counters, const Plan& plan) {
    Figures figures;
    for (const Stage* stage : plan.stages()) {
        if (const auto work = counters.stages.constFind(stage->id); work != counters.stages.cend()) {
            const HotKey hottest = work->hottestKeys.value(0);
            figures.stages[stage->id] = {.tasks = tasksText(*stage, *work),
                                         .rowsShuffled = work->rowsShuffled,
                                         .peakRowsHeld = work->peakRowsHeld,
                                         .hottestKey = hottest.key,
                                         .hottestRows = hottest.rowsByInput};
        }
        for (const Operator* op : operatorsOf(*stage)) {
            const auto passed = counters.operators.constFind(op->id);
            if (passed == counters.operators.cend())
                continue;
            figures.rows[{stage->id, op->id}] = {passed->rows};
            if (passed->input.value_or(InputSize()).share() < 1)
                figures.basis = Figures::Basis::Sample;
        }
    }
    for (const auto& [ends, edge] : counters.edges.asKeyValueRange())
        figures.rows[{ends.first, {}, ends.second}] = {edge.rows};
    if (counters.isMadeUp) {
        figures.basis = Figures::Basis::MadeUpRows;
        return figures;
    }
    noteCostliest(figures, plan, "holds the most", [&](const Stage& stage) {
        return costlyRowsHeld(plan, stage, counters.stages.value(stage.id).peakRowsHeld);
    });
    noteCostliest(figures, plan, "spills the most",
                  [&](const Stage& stage) { return counters.stages.value(stage.id).bytesSpilled; });
    return figures;
}

Figures figuresOf(const RecordedRun& run, const Plan& plan) {
    Figures figures;
    const RunFigures found = sameStructure(plan, run.plan) ? layOverOwnPlan(run.summary, plan) : RunFigures();
    for (const auto& [logged, id] : found.partners.asKeyValueRange()) {
        StageRun ran = found.stages.value(id);
        // Its operators say as much.
        if (!isBlank(plan.stage(id))) {
            ran.aliases.clear();
            ran.features.clear();
        }
        const QStringList lines = stageRunLines(ran);
        figures.stages[id] = {.tasks = lines.first(),
                              .lines = lines.sliced(1),
                              .hasFailed = !ran.failure.isEmpty(),
                              .rowsShuffled = ran.reduceInputRecords};
        const RunBatch batch = run.summary.batches.value(run.summary.dags.stage(logged).batch);
        for (const Operator* load : operatorsOfKind<ops::Load>(plan.stage(id))) {
            if (const Volume read = volumeRead(batch, load->as<ops::Load>()->path); read.records)
                figures.rows[{id, load->id}] = {*read.records};
        }
    }
    for (const auto& [ends, edge] : found.edges.asKeyValueRange()) {
        if (edge.received || edge.sent)
            figures.rows[{ends.first, {}, ends.second}] = {edge.received.value_or(edge.sent.value_or(0)),
                                                           !edge.received};
    }
    // A failure is the thing to see, whatever the other stages cost.
    if (std::ranges::any_of(figures.stages, &StageFigures::hasFailed))
        return figures;
    noteCostliest(figures, plan, "spills the most",
                  [&](const Stage& stage) { return found.stages.value(stage.id).spills.records.value_or(0); });
    noteCostliest(figures, plan, "longest task", [&](const Stage& stage) {
        constexpr qint64 leastSeconds = 60;
        const StageRun ran = found.stages.value(stage.id);
        const qint64 longest =
            std::max({ran.taskTimes.longest, ran.mapTimes.longest, ran.reduceTimes.longest}).value_or(0);
        return longest >= leastSeconds ? longest : 0;
    });
    return figures;
}

Figures outdated(const Figures& figures, const Plan& counted, const Plan& edited) {
    // The stages are paired again at each key that is typed.
    constexpr qsizetype mostStages = 20;
    const auto canBePaired = [](const Plan& plan) {
        const QList<const Stage*> stages = plan.stages();
        return !stages.isEmpty() && stages.size() <= mostStages && stages.first()->kind != StageKind::Statement;
    };
    Figures old{.basis = figures.basis, .isStale = true};
    if (!canBePaired(counted) || !canBePaired(edited))
        return old;
    const Figures aligned = alignedWithFirst(figures, comparePlans({{}, edited}, {{}, counted}));
    old.rows = aligned.rows;
    for (const auto& [id, stage] : aligned.stages.asKeyValueRange())
        old.stages[id] = {.rowsShuffled = stage.rowsShuffled};
    return old;
}

} // namespace pigscope
