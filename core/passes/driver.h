#pragma once

#include "core/passes/pass.h"

#include <memory>

namespace pigscope {

struct LogicalTrace;

/// A decision, with the plan on either side of it.
struct Step {
    Decision decision;
    Plan before;
    Plan after;

    /// None unless the decision rewrites. They are made on each call, and not kept.
    [[nodiscard]] QList<Move> moves() const;
};

struct PassRun {
    const Pass* pass = nullptr;
    Plan before;
    Plan after;
    QList<Step> steps;
    /// Why the pass did not run. Empty when it did.
    QString skipped;
};

/// Everything that the optimizer did to one plan.
struct Trace {
    /// The plan as it was given, with the supplied facts.
    Plan opened;
    /// What the first pass got: the same plan, or the one that was rebuilt from it.
    Plan start;
    QList<PassRun> runs;
    QList<Diagnostic> warnings;
    /// Of a script: the passes that came before `opened`. Their plans are empty here, and `compareAt` makes
    /// them.
    QList<PassRun> logicalRuns;
    std::shared_ptr<const LogicalTrace> logical;

    [[nodiscard]] const Plan& result() const { return runs.isEmpty() ? start : runs.last().after; }
    /// Those of the stage passes.
    [[nodiscard]] QList<Decision> decisions() const;
};

/// Runs one pass over all its targets, and verifies the plan after each rewrite.
Result<PassRun> runPass(const Pass& pass, const Plan& plan, const PassOptions& options = {});

/// Runs the stage passes in pipeline order.
Result<Trace> optimize(const Plan& plan, const PassOptions& options = {});

} // namespace pigscope
