#pragma once

#include "core/passes/driver.h"

namespace pigscope {

/// In the order in which they come. Only a script has the first and the last.
enum class TracePart {
    /// The script as it was written, and the logical passes.
    Logical,
    /// The plan as it was compiled or opened, and the stage passes.
    Stages,
    /// The plan after them all.
    Final,
};

/// A place in a trace: the plan that a part begins with, a whole pass, one decision of a pass, or one move of
/// that.
struct TracePosition {
    std::optional<qsizetype> run;
    std::optional<qsizetype> step;
    std::optional<qsizetype> move;
    TracePart part = TracePart::Stages;

    [[nodiscard]] TracePosition atStep(std::optional<qsizetype> other) const { return {run, other, {}, part}; }
    [[nodiscard]] TracePosition atMove(std::optional<qsizetype> other) const {
        return {run, step, other, part};
    }

    friend bool operator==(const TracePosition&, const TracePosition&) = default;
};

QList<TracePart> partsOf(const Trace& trace);
const QList<PassRun>& runsOf(const Trace& trace, TracePart part);
/// Of the whole pass, if the trace has it.
std::optional<TracePosition> positionOf(const Trace& trace, const Pass* pass);
/// "Script as written", "Compile to Tez", "Pig's plan", "Final plan".
QString titleOf(const Trace& trace, TracePart part);

/// Where to look first: a blocked join or union, else an applied one, else whatever did something.
/// With `run`, it looks in that pass only.
TracePosition mostTelling(const Trace& trace, std::optional<qsizetype> run = {},
                          TracePart part = TracePart::Stages);

/// A figure before and after.
struct Saving {
    QString name;
    qsizetype before = 0;
    qsizetype after = 0;
};

/// One move of a rewrite, among its others.
struct ShownMove {
    Move move;
    qsizetype index = 0;
    qsizetype count = 0;
};

/// Two plans that are not from one trace. The second has the ids of the first wherever they match.
struct TwoPlans {
    QString firstTitle;
    QString secondTitle;
    /// The second plan's own names for its stages, where they are not the ids that they now have.
    QHash<StageId, StageId> secondNames;
    /// The second plan as it was given.
    Plan second;
};

/// What the window and an export show of one position, or of two plans.
struct Comparison {
    /// Null for the plan as it was opened, and for two plans.
    const Pass* pass = nullptr;
    Plan before;
    Plan after;
    QList<Decision> decisions;
    /// The most telling of them.
    std::optional<Decision> verdict;
    /// Why the pass did not run, if it did not.
    QString skipped;
    /// With a move, `before` and `after` are on either side of that move alone.
    std::optional<ShownMove> move;
    std::optional<TwoPlans> twoPlans;
    TracePart part = TracePart::Stages;
    /// Of the logical part, whose plans only show statements: makes the same comparison of plans that can run.
    std::function<Comparison()> compiled;

    [[nodiscard]] bool hasAfter() const { return pass || twoPlans; }
    [[nodiscard]] QList<Saving> savings() const;
    /// What a plan that is shown alone is: "The plan after all passes".
    [[nodiscard]] QString planHeadline() const;
};

Comparison compareAt(const Trace& trace, const TracePosition& position);

/// Where the user was, in a trace that was made again: the same decision if it is still there, else the same
/// pass.
TracePosition counterpartOf(const Comparison& shown, const TracePosition& position, const Trace& trace);

/// "3 jobs", "4 vertices, 1 group" or "6 statements".
QString sizeText(const Plan& plan);

} // namespace pigscope
