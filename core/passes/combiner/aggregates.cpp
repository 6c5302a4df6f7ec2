#include "core/passes/combiner/aggregates.h"

namespace pigscope {
namespace {

bool readsGroupedBag(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && op.inputs.isEmpty() && project->columns != QList{0};
}

bool picksColumns(const Operator& op) {
    const auto isColumn = [](const Operator& item) {
        return item.is<ops::Project>() && item.inputs.isEmpty() && !item.as<ops::Project>()->fromOuterRow;
    };
    const auto* forEach = op.as<ops::ForEach>();
    return op.is<ops::Project>() ||
           (forEach && !forEach->flattens.contains(true) && std::ranges::all_of(op.nested, isColumn));
}

/// What an expression gives: something small, the grouped bag or columns of it, or the DISTINCT of those.
struct Carried {
    bool isBag = false;
    const Operator* distinct = nullptr;
};

Carried collectUses(const Operator& op, BagUses& uses) {
    if (op.inputs.isEmpty())
        return {readsGroupedBag(op)};
    for (const Operator* inner : operatorsOfKind<ops::Project>(op.nested, Reach::Everything)) {
        if (inner->as<ops::Project>()->fromOuterRow && readsGroupedBag(*inner))
            uses.others << inner;
    }
    QList<Carried> bags;
    for (const Operator& input : op.inputs) {
        if (const Carried carried = collectUses(input, uses); carried.isBag)
            bags << carried;
    }
    if (bags.isEmpty())
        return {};
    if (picksColumns(op))
        return bags.first();
    if (op.is<ops::Distinct>() && !bags.first().distinct)
        return {true, &op};
    const auto* call = op.as<ops::Call>();
    if (!call)
        uses.others << &op;
    else if (!call->algebraic)
        uses.opaqueCalls << &op;
    else if (!*call->algebraic || bags.size() > 1)
        uses.wholeBagCalls << &op;
    else
        uses.aggregates << (bags.first().distinct ? bags.first().distinct : &op);
    return {};
}

} // namespace

BagUses bagUsesOf(const Operator& forEach) {
    BagUses uses;
    for (const Operator& item : forEach.nested) {
        if (collectUses(item, uses).isBag)
            uses.others << &item;
    }
    return uses;
}

Operator aggregateStep(const Operator& aggregate, functions::Part step, Pipeline arguments) {
    const auto* call = aggregate.as<ops::Call>();
    const FunctionSpec function = functions::partOf(call ? call->function : FunctionSpec{"Distinct"}, step);
    const bool isFinal = step == functions::Part::Final;
    return {.kind = ops::Call{function, true},
            .type = isFinal ? aggregate.type : DataType::Tuple,
            .inputs = std::move(arguments),
            .schema = isFinal ? aggregate.schema : Schema(),
            .source = aggregate.source,
            .lineage = {{aggregate.id}}};
}

} // namespace pigscope
