#pragma once

#include "core/latin/logical_plan.h"
#include "core/passes/driver.h"

namespace pigscope {

/// The constant that an expression of constants gives, or why it gives none. The executor provides one.
using ConstantEvaluator = std::function<Result<Operator>(const Operator&)>;

/// What the logical passes did to a script. It keeps the changes, and makes a plan from them when asked.
struct LogicalTrace {
    latin::LogicalPlan written;
    latin::LogicalPlan result;
    /// The plans of these runs and of their steps are empty.
    QList<PassRun> runs;
    QList<Diagnostic> warnings;

    /// Each relation that a step added or edited, as that step left it.
    QList<std::pair<latin::RelationId, latin::Relation>> changes;
    /// For each run, how many changes there were at its start and after each of its steps.
    QList<QList<qsizetype>> marks;

    /// The plan after so many steps of a run.
    [[nodiscard]] latin::LogicalPlan planAfter(qsizetype run, qsizetype steps) const;
};

/// Runs the logical passes in Pig's order.
std::shared_ptr<const LogicalTrace> optimizeLogical(const latin::LogicalPlan& written,
                                                    const PassOptions& options,
                                                    const ConstantEvaluator& evaluate);

/// The trace of one engine, with the logical steps that led to its first plan.
Trace precededBy(const std::shared_ptr<const LogicalTrace>& logical, Trace trace);

} // namespace pigscope
