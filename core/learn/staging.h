#pragma once

#include "core/advice/finding.h"
#include "core/inspect/step_run.h"
#include "core/learn/lesson.h"

namespace pigscope {

/// A scene, compiled, optimized and run.
struct Staging {
    Inspection inspection;
    /// In the inspection's first trace.
    TracePosition position;
    Comparison comparison;
    /// A sample may be one that cannot run. That is an error only where a number is wanted.
    Result<StepRun> run;
    /// The stage whose peaks are meant. Unset, they are the whole plan's.
    std::optional<StageId> measured;
    /// Of a scene that shows the problems, the worst first.
    QList<advice::Finding> problems;

    [[nodiscard]] const Trace& trace() const { return inspection.traces.first(); }
    [[nodiscard]] Result<qint64> valueOf(const Measure& measure) const;
    /// The Markdown with a value for each `{{name}}`.
    [[nodiscard]] Result<QString> filledIn(const QString& text) const;
};

Result<Staging> stage(const Scene& scene, const std::atomic<bool>* cancel = nullptr);

/// `after.peakRowsHeld`, `before.stages`; with no side, it is after.
Result<Measure> measureNamed(const QString& name, const SourceLocation& source);
/// What it counts: "jobs", "rows held at once".
QString titleOf(const Measure& measure, Engine engine);
/// Refuses a `{{name}}` that `filledIn` would not know. `start` is where the text begins.
Result<void> checkMeasures(const QString& text, const SourceLocation& start);

} // namespace pigscope
