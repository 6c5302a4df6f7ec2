#include "core/exec/tasks/batched_foreach.h"

#include "core/functions/catalogue.h"
#include "core/plan/builder.h"
#include "core/plan/grouped_bags.h"

namespace pigscope::exec {
namespace {

/// Whether an operator in a function's argument gives for the batches what it would give for the bag.
bool takesBatches(const Operator* op) {
    const bool needsAllRows =
        op->is<ops::Sort>() || op->is<ops::Distinct>() || op->is<ops::Cross>() || op->is<ops::Call>();
    return outerBagsIn(*op).isEmpty() && !(needsAllRows && readsGroupedBag(*op));
}

Operator partOfCall(Operator call, functions::Part part, Pipeline arguments) {
    FunctionSpec& function = call.as<ops::Call>()->function;
    function = functions::partOf(function, part);
    call.inputs = std::move(arguments);
    return call;
}

/// Moves the functions of bags out of an expression of `finish`. False if a bag is read in any other way.
bool moveCallsOut(Operator& op, BatchedForEach& batched) {
    if (!readsGroupedBag(op))
        return true;
    const auto* call = op.as<ops::Call>();
    if (!call || !functions::isAlgebraic(call->function).value_or(false)) {
        return !isGroupedBag(op) && outerBagsIn(op).isEmpty() &&
               std::ranges::all_of(op.inputs, [&](Operator& input) { return moveCallsOut(input, batched); });
    }
    if (!std::ranges::all_of(operatorsOf(op.inputs), takesBatches))
        return false;
    batched.starts << partOfCall(op, functions::Part::Batch, op.inputs);
    batched.folds << partOfCall(op, functions::Part::Intermediate, {build::bag(0)});
    op = partOfCall(op, functions::Part::Final, {build::bag(static_cast<int>(batched.starts.size()))});
    return true;
}

} // namespace

std::optional<BatchedForEach> batchedForEachOf(const Stage& stage) {
    const Operator& package = *packageOf(stage);
    const int batchSize = package.as<ops::Package>()->batchSize.value_or(0);
    const Operator* forEach = consumerOf(stage.body, package);
    if (batchSize <= 0 || !package.isPackage(ops::Packager::Plain) || !forEach ||
        !forEach->is<ops::ForEach>() ||
        package.as<ops::Package>()->inner.value_or(QList<bool>()).contains(true))
        return std::nullopt;
    BatchedForEach batched{.original = forEach, .batchSize = batchSize, .finish = *forEach};
    const bool splits =
        std::ranges::all_of(batched.finish.nested, [&](Operator& item) { return moveCallsOut(item, batched); });
    return splits ? std::optional(batched) : std::nullopt;
}

} // namespace pigscope::exec
