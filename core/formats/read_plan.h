#pragma once

#include "core/base/text_file.h"
#include "core/formats/logs/run_summary.h"
#include "core/plan/verifier.h"

namespace pigscope {

constexpr qsizetype maxPlanStages = 20'000;
constexpr qsizetype maxPlanOperators = 400'000;
/// How far operators may be chained or nested in one plan. Every walk over them recurses this deep.
constexpr int maxOperatorDepth = 1000;

struct ReadPlan {
    Plan plan;
    QList<Diagnostic> warnings;
    /// What a run of the plan counted, where the input says.
    std::optional<RunSummary> summary;
};

/// An excerpt may name what it does not hold.
enum class Extent { Whole, Excerpt };

/// Whether the fault is only that the stage's senders were left out.
bool isGapOfExcerpt(const Plan& plan, const Fault& fault);

/// The last step of every reader: verifies the plan, and fills in what its shape settles.
Result<ReadPlan> completed(Plan plan, Extent extent = Extent::Whole);

[[nodiscard]] tl::unexpected<Diagnostic> tooManyStages(SourceLocation where);
[[nodiscard]] tl::unexpected<Diagnostic> tooManyOperators(SourceLocation where);
[[nodiscard]] tl::unexpected<Diagnostic> nestedTooDeep(SourceLocation where);

/// A plan in a text that may hold several.
struct FoundPlan {
    Engine engine = Engine::MapReduce;
    int line = 1;
    int lastLine = std::numeric_limits<int>::max();
    /// Jobs or vertices.
    qsizetype stages = 0;
    /// The registry fills this in.
    const struct PlanForm* form = nullptr;
};

enum class Layout {
    /// Pig printed it, so it may be pasted, with a log and other plans around it.
    Pasted,
    /// A program saved it, and it is the whole text.
    WholeFile,
};

/// One of the forms that a plan comes in.
struct PlanForm {
    /// For a list of choices: "explain", "run summary".
    QString name;
    /// The plans of this form in the text. It only looks; what is wrong with them is for `read` to say.
    QList<FoundPlan> (*find)(const QString& text) = nullptr;
    /// Gets the lines of one of them, with those above left empty so that line numbers hold.
    Result<ReadPlan> (*read)(const SourceText& source) = nullptr;
    Layout layout = Layout::Pasted;
};

} // namespace pigscope
