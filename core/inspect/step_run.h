#pragma once

#include "core/exec/run_comparison.h"
#include "core/inspect/comparison.h"

namespace pigscope {

/// What the two plans of a step gave.
struct StepRun {
    RunResult before;
    RunResult after;
    /// Unset where the step changes nothing, so that there was one plan to run.
    std::optional<RunComparison> comparison;

    /// "Same 10 rows", "3 rows differ", "10 rows".
    [[nodiscard]] QString verdict() const;
    [[nodiscard]] bool isMadeUp() const { return before.counters.isMadeUp || after.counters.isMadeUp; }
    [[nodiscard]] bool differs() const { return comparison && !comparison->same(); }
};

/// Whether a shuffle or a union gives the stage its rows. False for null.
bool takesRows(const Stage* stage);
/// The stage that the step is about, or else the first that takes rows.
std::optional<StageId> stageToTrace(const Comparison& step);

/// Runs both plans, and compares their rows. The progress that `options` reports covers both.
Result<StepRun> runStep(const Comparison& step, const RunOptions& options);

} // namespace pigscope
