#include "core/facts/recovery/combined_keys.h"

#include "core/plan/inputs.h"

namespace pigscope {
namespace {

const Stage& reducerOf(const Plan& plan, const Stage& stage, const Operator& rearrange) {
    return plan.stage(rearrange.writesTo.value(0, stage.id));
}

/// The ForEach that made the columns of the rows that reach `op`, if it flattens nothing.
const Operator* columnsBefore(const Plan& plan, const Operator& op, const Stage& stage) {
    const auto isIt = [&](const Operator& other) { return other.id == op.id; };
    QList<const Operator*> upstream =
        (sendersIn(stage.id, stage.map, isIt) + sendersIn(stage.id, stage.body, isIt)).value(0).upstream;
    upstream.removeIf([](const Operator* other) {
        return other->is<ops::Filter>() || other->is<ops::Limit>() || other->hasBranches();
    });
    const Operator* maker = upstream.value(0, &op);
    if (const QList<Sender> members = unionMembers(plan, stage);
        maker->is<ops::UnionInput>() && !members.isEmpty())
        return columnsBefore(plan, *members.first().op, plan.stage(members.first().stage));
    const Operator& source =
        maker->is<ops::Union>() && !maker->inputs.isEmpty() ? maker->inputs.first() : *maker;
    const auto* forEach = source.as<ops::ForEach>();
    return forEach && !forEach->flattens.contains(true) ? &source : nullptr;
}

/// Pig numbers a Package, its Rearrange, each operator of the key, and then the first item of the ForEach.
bool keyIsOneOperator(const Stage& reducer) {
    const Operator* package = packageOf(reducer);
    const Operator* next = package ? consumerOf(reducer.body, *package) : nullptr;
    if (!next || !next->is<ops::ForEach>() || next->nested.isEmpty())
        return false;
    const Operator& first = next->nested.first();
    return first.is<ops::Project>() && first.id.number() == package->id.number() + 3;
}

} // namespace

Operator* keylessPreCombineOf(Operator& rearrange) {
    Operator* upstream = &rearrange;
    while (!upstream->is<ops::PreCombine>() && upstream->inputs.size() == 1)
        upstream = &upstream->inputs.first();
    return upstream->is<ops::PreCombine>() && upstream->nested.isEmpty() ? upstream : nullptr;
}

Pipeline physicalKeyOf(const Plan& plan, const PhysicalIndex& physical, const Stage& stage,
                       const Operator& rearrange) {
    QList<const Operator*> groups = physical.rearrangesNamed(rearrange.alias);
    const Operator* package = packageOf(reducerOf(plan, stage, rearrange));
    if (const Operator* original = package ? physical.find(package->id) : nullptr;
        original && groups.size() > 1)
        groups.removeIf(
            [&](const Operator* group) { return group->id != original->inputs.value(0).inputs.value(0).id; });
    return groups.size() == 1 ? groups.first()->nested : Pipeline();
}

std::optional<int> onlyFittingKey(const Plan& plan, const Stage& stage, const Operator& rearrange,
                                  const Operator& preCombine) {
    const Operator* columns = columnsBefore(plan, preCombine, stage);
    if (!columns || rearrange.nested.isEmpty() || !keyIsOneOperator(reducerOf(plan, stage, rearrange)))
        return std::nullopt;
    const DataType type = rearrange.nested.first().type;
    if (std::ranges::count(columns->nested, type, &Operator::type) != 1)
        return std::nullopt;
    return static_cast<int>(std::ranges::find(columns->nested, type, &Operator::type) -
                            columns->nested.begin());
}

} // namespace pigscope
