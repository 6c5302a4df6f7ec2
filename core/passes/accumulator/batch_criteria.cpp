#include "core/passes/accumulator/batch_criteria.h"

#include "core/base/wording.h"
#include "core/functions/catalogue.h"
#include "core/plan/grouped_bags.h"

namespace pigscope {
namespace {

/// The operator in a function's argument that Pig will not run on a batch, if there is one.
const Operator* obstacleToBatches(const Operator& op) {
    if (op.is<ops::SortedDistinct>() || op.is<ops::Constant>())
        return nullptr;
    QList<const Operator*> obstacles;
    for (const Pipeline* parts : {&op.inputs, &op.nested}) {
        for (const Operator& part : *parts)
            obstacles << obstacleToBatches(part);
    }
    // Pig is content with one good operand.
    if (op.is<ops::Binary>() && obstacles.contains(nullptr))
        return nullptr;
    const bool goesRowByRow = op.is<ops::Project>() || op.is<ops::Cast>() || op.is<ops::Unary>() ||
                              op.is<ops::Binary>() || op.is<ops::Conditional>() ||
                              (op.is<ops::ForEach>() && op.nested.size() == 1);
    obstacles.removeAll(nullptr);
    return goesRowByRow ? obstacles.value(0) : &op;
}

void collectBatchUses(const Operator& op, BatchUses& uses) {
    if (op.is<ops::Project>()) {
        if (op.type == DataType::Bag || isGroupedBag(op))
            uses.bareBags << &op;
        return;
    }
    const auto* call = op.as<ops::Call>();
    if (!call) {
        for (const Operator& input : op.inputs)
            collectBatchUses(input, uses);
        return;
    }
    const std::optional<bool> accumulative = functions::isAccumulative(call->function);
    (!accumulative ? uses.opaqueCalls : *accumulative ? uses.accumulative : uses.otherCalls) << &op;
    for (const Operator& argument : op.inputs) {
        if (const Operator* obstacle = accumulative.value_or(true) ? obstacleToBatches(argument) : nullptr)
            uses.wholeArguments << obstacle;
    }
}

Finding packageOfItsOwn(const BatchedGroup& group) {
    const QList<Evidence> evidence = {{group.stage.id, group.package}};
    if (!group.package.isPackage(ops::Packager::MultiQuery))
        return holds("The Package serves this statement alone.", evidence);
    return fails(phrase("Multi-query has merged %1 into one shuffle, whose Package makes whole bags.",
                        counted(group.inputs.size(), "job")),
                 "If a bag is too large, LOAD the input once for each GROUP, or run on Tez.", evidence);
}

Finding noInnerInput(const BatchedGroup& group) {
    const QList<Evidence> evidence = {{group.stage.id, group.package}};
    const std::optional<QList<bool>>& inner = group.package.as<ops::Package>()->inner;
    if (group.package.isPackage(ops::Packager::MultiQuery))
        return doesNotApply("The Package is not that of one statement.");
    if (!inner)
        return isUnknown("Plan text does not say whether an input is INNER.", "Open the script.", evidence);
    QStringList names;
    for (qsizetype input = 0; input < group.inputs.size(); ++input) {
        if (inner->value(input))
            names << group.inputs[input].name();
    }
    if (names.isEmpty())
        return holds("No input is INNER.", evidence);
    return fails(
        phrase("INNER drops a key that has no rows of %1, which one batch cannot tell.", listed(names, "or")),
        "Leave out INNER, generate COUNT_STAR of that bag, and FILTER on it afterwards.", evidence);
}

Finding forEachTakesBatches(const BatchedGroup& group) {
    if (group.package.isPackage(ops::Packager::MultiQuery))
        return doesNotApply("A Demux follows the Package of merged jobs.");
    const Operator& next = group.next ? *group.next : group.package;
    const QList<Evidence> evidence = {{group.stage.id, next}};
    if (next.is<ops::ForEach>())
        return holds("A ForEach directly follows the Package.", evidence);
    return fails(phrase("%1 follows the Package, and gets whole bags.", group.quoted(next)),
                 next.is<ops::Filter>()  ? "Aggregate first, and FILTER on the result."
                 : next.is<ops::Limit>() ? "ORDER the aggregated rows before the LIMIT, or STORE them as well."
                 : next.hasBranches()    ? "Compute all the aggregates in one FOREACH, and branch after it."
                                         : "Nothing to fix if the bags themselves are wanted.",
                 evidence);
}

/// What to say when there are no items to look at.
Finding withoutItems(const BatchedGroup& group) {
    if (!group.next || !group.next->is<ops::ForEach>())
        return doesNotApply("No ForEach follows the Package.");
    return isUnknown("The text does not say what the ForEach generates.",
                     "Open the whole output of explain, without -brief.", {{group.stage.id, *group.next}});
}

Finding bagsOnlyInFunctions(const BatchedGroup& group) {
    if (!group.uses)
        return withoutItems(group);
    const BatchUses& uses = *group.uses;
    if (!uses.bareBags.isEmpty()) {
        return fails(phrase("The FOREACH uses %1 outside a function, and so needs all the rows at once.",
                            textsOf(uses.bareBags)),
                     "If only the aggregates are wanted, leave the bag out of this FOREACH.",
                     evidenceIn(group.stage.id, uses.bareBags));
    }
    const QList<Evidence> evidence = {{group.stage.id, *group.next}};
    if ((uses.accumulative + uses.otherCalls + uses.opaqueCalls).isEmpty())
        return fails("The FOREACH gives no function a bag, so there is nothing to feed.",
                     "To get each key once, use DISTINCT.", evidence);
    return holds("The bags go only into functions.", evidence);
}

Finding accumulativeFunctions(const BatchedGroup& group) {
    if (!group.uses)
        return withoutItems(group);
    const BatchUses& uses = *group.uses;
    if (!uses.otherCalls.isEmpty()) {
        const auto takesBag = [](const Operator* call) {
            return std::ranges::count(call->inputs, DataType::Bag, &Operator::type) > 0;
        };
        const QString calls = textsOf(uses.otherCalls);
        return fails(
            phrase("%1 is not accumulative, and Pig asks that of every function in the FOREACH.", calls),
            std::ranges::none_of(uses.otherCalls, takesBag)
                ? "Generate the aggregates here, named with AS, and compute the rest in a later FOREACH."
            : calls.contains("SIZE(") || calls.contains("IsEmpty(")
                ? "Use COUNT_STAR in place of SIZE and IsEmpty."
                : "Use accumulative functions only, such as COUNT, SUM, AVG, MIN, MAX and TOP.",
            evidenceIn(group.stage.id, uses.otherCalls));
    }
    if (!uses.opaqueCalls.isEmpty()) {
        return isUnknown(
            phrase("It is not known whether %1 takes a bag in batches.", textsOf(uses.opaqueCalls)),
            "If its class implements Accumulator, this holds for Pig.",
            evidenceIn(group.stage.id, uses.opaqueCalls));
    }
    if (uses.accumulative.isEmpty())
        return doesNotApply("The FOREACH calls no function.");
    return holds(phrase("%1 can take a bag in batches.", textsOf(uses.accumulative)),
                 evidenceIn(group.stage.id, uses.accumulative));
}

Finding argumentsRowByRow(const BatchedGroup& group) {
    if (!group.uses)
        return withoutItems(group);
    const QList<const Operator*>& obstacles = group.uses->wholeArguments;
    if ((group.uses->accumulative + group.uses->opaqueCalls).isEmpty())
        return doesNotApply("No accumulative function takes a bag.");
    if (obstacles.isEmpty())
        return holds("Each function gets the rows of a bag, or one value of each.");
    const bool sorts = obstacles.first()->is<ops::Sort>() || obstacles.first()->is<ops::Distinct>();
    return fails(phrase("Pig works out %1 only on a whole bag.", textsOf(obstacles)),
                 sorts ? "See whether the secondary key can do this ORDER or DISTINCT."
                       : "Where it gives the same result, filter or compute before the GROUP.",
                 evidenceIn(group.stage.id, obstacles));
}

} // namespace

BatchedGroup::BatchedGroup(const Plan& in, const Stage& target) : Grouping(in, target) {
    if (!next || !next->is<ops::ForEach>() || next->nested.isEmpty())
        return;
    uses.emplace();
    for (const Operator& item : next->nested)
        collectBatchUses(item, *uses);
}

bool BatchedGroup::isCandidate() const {
    const auto readsBag = [](const Operator* call) { return readsGroupedBag(*call); };
    if (uses) {
        return std::ranges::any_of(uses->accumulative + uses->opaqueCalls, readsBag) ||
               (uses->bareBags.isEmpty() && std::ranges::any_of(uses->otherCalls, readsBag));
    }
    return std::ranges::any_of(
        operatorsOfKind<ops::Call>(stage.body, Reach::Everything), [](const Operator* op) {
            const FunctionSpec& function = op->as<ops::Call>()->function;
            return !function.className.contains('$') && functions::isAccumulative(function).value_or(false);
        });
}

const Checks<BatchedGroup>& accumulatorChecks() {
    static const Checks<BatchedGroup> checks = {
        {{"package-of-its-own", "The Package is not shared",
          "Pig's Package for merged jobs has no accumulative mode."},
         packageOfItsOwn},
        {{"no-inner-input", "No input is INNER", "Whether a bag is empty is known only after the last batch."},
         noInnerInput},
        {{"foreach-takes-batches", "A ForEach follows the Package",
          "Anything between them would take a batch for the whole bag."},
         forEachTakesBatches},
        {{"bags-only-in-functions", "The bags go only into functions",
          "A bag that is kept or flattened needs all its rows."},
         bagsOnlyInFunctions},
        {{"accumulative-functions", "Every function is accumulative",
          "Any other is called once, with all that it will ever get.", Forcing::Impossible, WhenUnknown::Block},
         accumulativeFunctions},
        {{"arguments-row-by-row", "The arguments need one row at a time",
          "A nested ORDER or DISTINCT must see all the rows before it gives one."},
         argumentsRowByRow},
    };
    return checks;
}

} // namespace pigscope
