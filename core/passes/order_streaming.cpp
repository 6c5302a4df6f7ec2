// ORDER BY collects each key's rows into a bag only to flatten it. The rule streams that bag instead.

#include "core/base/wording.h"
#include "core/describe/label.h"
#include "core/facts/hidden_parts.h"
#include "core/passes/pipeline.h"
#include "core/passes/rule.h"
#include "core/plan/inputs.h"

namespace pigscope {
namespace {

struct SortStage {
    const Plan& plan;
    const Stage& stage;
    const Operator& package;
    QList<ShuffleInput> inputs;
};

Finding singleSortedInput(const SortStage& sort) {
    const QList<Evidence> package = {{sort.stage.id, sort.package}};
    if (sort.inputs.isEmpty() && hasHiddenSenders(sort.plan, sort.stage))
        return isUnknown("The text does not show what feeds the Package.", "Open the whole output of explain.",
                         package);
    if (sort.inputs.size() != 1) {
        return fails(phrase("The Package has %1, and a sort has one.", counted(sort.inputs.size(), "input")),
                     "Nothing to fix: several inputs are a matter for the join rule.", package);
    }
    if (!sort.package.isPackage(ops::Packager::Plain) && !sort.package.isPackage(ops::Packager::Lite))
        return fails("The Package does more than collect the sorted rows.", "Nothing to fix.", package);
    return holds(phrase("The Package gets the sorted rows of %1, and no others.", sort.inputs.first().name()),
                 package);
}

Finding flattenOnly(const SortStage& sort) {
    const Operator* next = consumerOf(sort.stage.body, sort.package);
    const auto* forEach = next ? next->as<ops::ForEach>() : nullptr;
    const QList<Evidence> evidence = {{sort.stage.id, next ? *next : sort.package}};
    const bool flattensOneItem = forEach && forEach->flattens == QList{true};
    if ((flattensOneItem && next->nested.isEmpty()) || (forEach && forEach->flattens.isEmpty())) {
        return isUnknown("The text does not say what the ForEach flattens.",
                         "Run explain without -brief or -xml.", evidence);
    }
    const auto* project = flattensOneItem ? next->nested.first().as<ops::Project>() : nullptr;
    if (project && project->columns == QList{1} && next->nested.first().inputs.isEmpty())
        return holds("The ForEach does nothing but flatten the bag of each key.", evidence);
    return fails(phrase("%1 follows the Package, and needs each key's rows as a whole bag.",
                        next ? inQuotes(label(sort.plan, sort.stage, *next)) : "Nothing"),
                 "Nothing to fix: the bag is needed for a correct result.", evidence);
}

const Checks<SortStage>& sortChecks() {
    static const Checks<SortStage> checks = {
        {{"single-sorted-input", "One sorted input",
          "Only a global sort has one bag that may be read just once."},
         singleSortedInput},
        {{"flatten-only", "The ForEach only flattens the bag", "Anything else would need the whole bag."},
         flattenOnly},
    };
    return checks;
}

/// The combine plan of a sort with a LIMIT has a Package of its own.
void swapPackagers(Stage& stage, ops::Packager from, ops::Packager to, Provenance provenance) {
    editOperators(stage, Reach::Rows, [&](Operator& op) {
        if (op.isPackage(from)) {
            op.as<ops::Package>()->packager = to;
            op.lineage.provenance = provenance;
        }
    });
}

class OrderStreaming final : public Pass {
public:
    OrderStreaming()
        : Pass({"order-streaming", "Streaming sort",
                "Streams the rows of each sort key instead of collecting them into a bag.",
                Availability::Default, Availability::Default, OnPlanText::BuiltIn}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(sortChecks()); }

    [[nodiscard]] QList<StageId> targets(const Plan& plan) const override {
        QList<StageId> sorts;
        for (const Stage* stage : plan.stages()) {
            const Operator* package = packageOf(*stage);
            // The job that takes the first rows of a sort has sorted keys too.
            const auto* rearrange = stage->map.isEmpty() ? nullptr : stage->map.first().as<ops::Rearrange>();
            if (package && (stage->globalSort || (rearrange && rearrange->ascending) ||
                            package->isPackage(ops::Packager::Lite)))
                sorts << stage->id;
        }
        return sorts;
    }

    [[nodiscard]] Decision decide(const Plan& plan, const StageId& target,
                                  const PassOptions& options) const override {
        const Stage& stage = plan.stage(target);
        const SortStage sort{plan, stage, *packageOf(stage), shuffleInputs(plan, stage)};
        Decision decision = judge(*this, plan, stage, evaluate(sortChecks(), sort), options);
        QString alias = stage.alias;
        if (alias.isEmpty() && !sort.inputs.isEmpty())
            alias = sort.inputs.first().rearranges.first().op->alias;
        decision.subject = alias.isEmpty() ? target.text() : alias;
        decision.source = sort.package.source;
        decision.reconstructed = sort.package.lineage.provenance != Provenance::Given;
        if (sort.package.isPackage(ops::Packager::Lite)) {
            decision.outcome = Outcome::AlreadyApplied;
            decision.assumed = false;
        }
        decision.headline = phrase(decision.outcome == Outcome::Blocked ? "Sort %1 holds each key's rows"
                                                                        : "Sort %1 streams its rows",
                                   inQuotes(decision.subject));
        if (decision.reconstructed)
            decision.notes
                << "Pig compiles ORDER BY straight to the streaming form. The plan before is inferred.";
        return decision;
    }

    [[nodiscard]] Plan apply(Plan plan, const Decision& decision) const override {
        plan.edit(decision.target, [](Stage& stage) {
            swapPackagers(stage, ops::Packager::Plain, ops::Packager::Lite, Provenance::Given);
        });
        return plan;
    }

    [[nodiscard]] Result<Plan> undo(Plan plan) const override {
        for (const StageId& target : targets(plan)) {
            // Only a global sort would be found and rewritten again.
            if (plan.stage(target).globalSort &&
                !std::ranges::any_of(decide(plan, target, {}).findings, &Finding::blocks)) {
                plan.edit(target, [](Stage& stage) {
                    swapPackagers(stage, ops::Packager::Lite, ops::Packager::Plain, Provenance::Inferred);
                });
            }
        }
        return plan;
    }
};

} // namespace

const Pass& orderStreaming() {
    static const OrderStreaming pass;
    return pass;
}

} // namespace pigscope
