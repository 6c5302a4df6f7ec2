#include "core/inspect/history.h"

#include "core/base/wording.h"
#include "core/compare/diff.h"
#include "core/describe/distinct_labels.h"
#include "core/passes/logical/logical_trace.h"
#include "core/passes/logical/statement_plan.h"

namespace pigscope {
namespace {

/// The labels that these operators had in the stages that the step changed.
QStringList labelsBefore(const Step& step, const QList<OperatorId>& ids) {
    const DistinctLabels distinct({&step.before});
    QStringList labels;
    for (const StageId& id : step.before.changedSince(step.after)) {
        const Stage& stage = step.before.stage(id);
        for (const Operator* op : operatorsOf(stage)) {
            if (ids.contains(op->id))
                labels << phrase("%1 in %2", inQuotes(distinct.of(step.before, stage, *op)), id);
        }
    }
    return labels;
}

QString deedToOperator(const Step& step, const StageId& stage, const OperatorId& id) {
    const Change change = PlanDiff(step.before, step.after).ofOperator(stage, id);
    if (change == Change::Kept || change == Change::Removed)
        return change == Change::Kept ? "" : "took it out of " + stage.text();
    const QStringList itself = labelsBefore(step, {id});
    if (change == Change::Added && !itself.isEmpty())
        return "moved it here; it was " + itself.first();
    const QStringList origins = labelsBefore(step, findOperator(step.after.find(stage), id)->lineage.origins);
    if (origins.isEmpty())
        return change == Change::Added ? "added it" : "changed it from " + itself.value(0);
    return (origins.size() > 1 ? "fused it from " : "made it from ") + listed(origins);
}

constexpr qsizetype mostEvents = 20;

QList<Event> logicalHistoryOf(const Trace& trace, const StageId& stage, const OperatorId& op) {
    const std::optional<latin::RelationId> id = relationShownAs(stage, op);
    QList<Event> events;
    for (qsizetype run = 0; id && run < trace.logicalRuns.size(); ++run) {
        const QList<qsizetype>& marks = trace.logical->marks[run];
        const auto changes = trace.logical->changes.begin();
        for (qsizetype step = 0; step + 1 < marks.size() && events.size() < mostEvents; ++step) {
            if (std::any_of(changes + marks[step], changes + marks[step + 1],
                            [&](const auto& change) { return change.first == id; }))
                events << Event{{run, step, {}, TracePart::Logical},
                                trace.logicalRuns[run].steps[step].decision.headline + '.'};
        }
    }
    return events;
}

QString deedToStage(const Step& step, const StageId& id) {
    const Stage* after = step.after.find(id);
    if (!after || step.before.find(id))
        return after ? "changed it" : "removed it";
    return after->lineage.origins.isEmpty() ? "added it"
                                            : "made it in place of " + listed(toTexts(after->lineage.origins));
}

} // namespace

QList<Event> historyOf(const Trace& trace, const StageId& stage, const OperatorId& op) {
    QList<Event> events = logicalHistoryOf(trace, stage, op);
    for (qsizetype run = 0; run < trace.runs.size(); ++run) {
        for (qsizetype index = 0; index < trace.runs[run].steps.size(); ++index) {
            const Step& step = trace.runs[run].steps[index];
            if (events.size() == mostEvents || step.before.find(stage) == step.after.find(stage))
                continue;
            const QString deed = op.isEmpty() ? deedToStage(step, stage) : deedToOperator(step, stage, op);
            if (!deed.isEmpty()) {
                events << Event{{run, index},
                                phrase("%1 (%2) %3.", step.decision.pass->info().title,
                                       oneLine(step.decision.subject, 40), deed)};
            }
        }
    }
    return events;
}

const Operator* findOperator(const Stage* stage, const OperatorId& id) {
    const QList<const Operator*> all =
        stage ? operatorsOf(*stage, Reach::Everything) : QList<const Operator*>();
    const auto found = std::ranges::find(all, id, &Operator::id);
    return found == all.end() ? nullptr : *found;
}

} // namespace pigscope
