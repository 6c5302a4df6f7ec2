#include "app/workspace/feature.h"
#include "core/base/wording.h"
#include "core/compare/structure.h"
#include "core/exec/counters.h"
#include "core/formats/logs/run_overlay.h"
#include "views/canvas/comparison_view.h"

namespace pigscope {
namespace {

QString vertexText(const VertexRun& run) {
    QStringList rows;
    if (run.inputRecords || run.reduceInputRecords)
        rows << quantityText(run.inputRecords.value_or(0) + run.reduceInputRecords.value_or(0)) + " rows in";
    if (run.outputRecords)
        rows << quantityText(*run.outputRecords) + " out";
    QStringList lines = {run.tasks ? counted(*run.tasks, "task") : "tasks unknown", run.failure,
                         oneLine(run.aliases.join(", ")), run.features.join(", "), rows.join(", ")};
    lines.removeAll(QString());
    return lines.join('\n');
}

/// None unless this is the plan that Pig ran.
Figures recordedFigures(const RecordedRun& run, const Plan& plan) {
    Figures figures;
    const RunFigures found =
        sameStructure(plan, run.plan) ? layOver(run.summary, plan).value_or(RunFigures()) : RunFigures();
    for (const auto& [stage, vertex] : found.stages.asKeyValueRange())
        figures[{stage}] = vertexText(vertex);
    for (const auto& [ends, edge] : found.edges.asKeyValueRange()) {
        if (edge.received || edge.sent)
            figures[{ends.first, {}, ends.second}] =
                quantityText(edge.received ? *edge.received : *edge.sent) + (edge.received ? " rows" : " sent");
    }
    return figures;
}

/// Draws what a run on the user's cluster counted.
class Recording : public Feature {
public:
    explicit Recording(Workspace& tab) : Feature(tab) {
        connect(&workspace, &Workspace::stepShown, this, [this] {
            const Comparison& step = stepper.comparison();
            if (const std::optional<RecordedRun>& run = document.inspection()->run)
                panels.view->setFigures(
                    {recordedFigures(*run, step.before), recordedFigures(*run, step.after)});
        });
    }
};

} // namespace

Feature* newRecording(Workspace& workspace) {
    return new Recording(workspace);
}

} // namespace pigscope
