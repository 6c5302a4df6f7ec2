#pragma once

#include "core/compare/diff.h"
#include "core/inspect/comparison.h"
#include "core/inspect/inspection.h"

namespace pigscope {

struct TitledPlan {
    QString title;
    Plan plan;
};

/// Matches the two by structure. In the result `before` is the first, and `after` the second with its ids.
Comparison comparePlans(const TitledPlan& first, const TitledPlan& second);

/// What Pig would run for each: a script's plan after the passes, and plan text as it was printed, unless the
/// options name passes or rebuild it. Of the engines that `tracesToCompare` gives, the first on which they
/// differ is taken. `options` are those that both were inspected with, unless the second had its own.
Comparison compareInspections(const Inspection& first, const Inspection& second,
                              const PassOptions& options = {},
                              const std::optional<PassOptions>& secondOptions = {},
                              std::optional<Engine> engine = {});

/// A stage or an operator as its own plan has it. The id is empty where that plan has none.
struct DiffSide {
    QString id;
    QString label;
    SourceLocation source;
};

struct Difference {
    Change change = Change::Changed;
    DiffSide first;
    DiffSide second;
    /// What the labels do not show: "count 5 → 10".
    QStringList details;
    /// Where to point in the comparison's plans.
    StageId stage;
    OperatorId op;
    StageId edgeTo;
};

struct StageDifference : Difference {
    /// Of a changed stage.
    QList<Difference> operators;
};

struct PlanDifferences {
    QList<StageDifference> stages;
    /// The id of each side is "scope-1 → scope-2".
    QList<Difference> edges;
    qsizetype unchangedStages = 0;

    [[nodiscard]] bool isEmpty() const { return stages.isEmpty() && edges.isEmpty(); }
    /// "2 stages changed, 1 added; 1 edge added", or that the plans are the same.
    [[nodiscard]] QString summary() const;
};

/// For a comparison of two plans.
PlanDifferences differencesOf(const Comparison& comparison);

} // namespace pigscope
