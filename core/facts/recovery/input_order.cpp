#include "core/facts/recovery/input_order.h"

#include "core/plan/vertex_groups.h"

#include <QMap>
#include <QSet>

namespace pigscope {
namespace {

/// For each input of the Package in the physical section, the operators that lead to it.
QList<QSet<OperatorId>> physicalInputs(const Operator& package, const PhysicalIndex& physical) {
    const Operator* original = physical.find(package.id);
    const bool isShuffle =
        original && !original->inputs.isEmpty() && original->inputs.first().is<ops::GlobalRearrange>();
    QList<QSet<OperatorId>> inputs;
    for (const Operator& rearrange : isShuffle ? original->inputs.first().inputs : Pipeline()) {
        inputs << QSet<OperatorId>();
        for (const Operator* op : operatorsOf(rearrange))
            inputs.last() << op->id;
    }
    return inputs;
}

/// The one physical input that the rows of all its senders lead to, other than those that are `taken`.
std::optional<int> tracedIndex(const ShuffleInput& input, const QList<QSet<OperatorId>>& physical,
                               const QList<int>& taken) {
    QList<int> fitting;
    for (int index = 0; index < physical.size(); ++index)
        fitting << index;
    for (const Sender& sender : input.rearranges) {
        const auto isKnown = [&](const Operator* op) {
            return std::ranges::any_of(physical,
                                       [&](const QSet<OperatorId>& ids) { return ids.contains(op->id); });
        };
        if (const auto known = std::ranges::find_if(sender.upstream, isKnown); known != sender.upstream.end())
            fitting.removeIf([&](int index) { return !physical[index].contains((*known)->id); });
    }
    if (fitting.size() > 1)
        fitting.removeIf([&](int index) { return taken.contains(index); });
    return fitting.size() == 1 ? std::optional(fitting.first()) : std::nullopt;
}

std::optional<int> statedIndex(const ShuffleInput& input, bool isSkewedJoin) {
    const auto* rearrange = input.rearranges.first().op->as<ops::Rearrange>();
    if (isSkewedJoin)
        return rearrange && rearrange->mode == ops::RearrangeMode::Partition ? 1 : 0;
    return rearrange ? rearrange->index : std::nullopt;
}

/// A copy that union elimination made stands where its original did.
qint64 idOrderOf(const ShuffleInput& input) {
    qint64 least = std::numeric_limits<qint64>::max();
    for (const Sender& sender : input.rearranges)
        least = std::min(least, sender.op->lineage.origins.value(0, sender.op->id).number());
    return least;
}

/// Pig numbers a shuffle's Rearranges in order, and before any vertex. Eliminating a union puts copies with new
/// ids behind a vertex group, or into the branches of a Split.
bool keepsItsId(const Plan& plan, const ShuffleInput& input, const Stage& stage) {
    const auto mayBeCopy = [&](const Sender& sender) {
        return !plan.edge(sender.stage, stage.id) ||
               std::ranges::any_of(sender.upstream, &Operator::hasBranches);
    };
    return idOrderOf(input) < stage.id.number() || std::ranges::none_of(input.rearranges, mayBeCopy);
}

/// How many bags the operator after the Package reads, at the least.
qsizetype bagsUsedIn(const Stage& stage) {
    const Operator* next = consumerOf(stage.body, *packageOf(stage));
    int bags = 0;
    if (!next || !next->is<ops::ForEach>() || !packageOf(stage)->isPackage(ops::Packager::Plain))
        return bags;
    for (const Operator* op : operatorsOf(next->nested)) {
        if (op->is<ops::Project>() && op->inputs.isEmpty())
            bags = std::max(bags, op->as<ops::Project>()->columns.value(0));
    }
    return bags;
}

/// A union that is joined with itself feeds several inputs through one group. Each member then has one
/// Rearrange for each, in the same order.
QList<ShuffleInput> withSharedGroupsApart(const QList<ShuffleInput>& inputs) {
    QList<ShuffleInput> apart;
    for (const ShuffleInput& input : inputs) {
        const qsizetype first = apart.size();
        QHash<StageId, qsizetype> seen;
        for (const Sender& sender : input.rearranges) {
            const qsizetype nth = first + (statedIndex(input, false) ? 0 : seen[sender.stage]++);
            if (nth == apart.size())
                apart << ShuffleInput{input.aliases, {}};
            apart[nth].rearranges << sender;
        }
    }
    return apart;
}

} // namespace

std::optional<InputOrder> inputOrderOf(const Plan& plan, const Stage& stage, const PhysicalIndex& physical) {
    QList<ShuffleInput> inputs = shuffleInputs(plan, stage);
    const QList<QSet<OperatorId>> originals = physicalInputs(*packageOf(stage), physical);
    const qsizetype expected = std::max(originals.size(), bagsUsedIn(stage));
    if (inputs.size() < expected)
        inputs = withSharedGroupsApart(inputs);
    const bool isSkewedJoin =
        std::ranges::any_of(inputs, [](const ShuffleInput& input) { return statedIndex(input, true) == 1; });

    QMap<int, ShuffleInput> placed;
    const auto place = [&](const ShuffleInput& input, int index) {
        placed[index].aliases << input.aliases;
        placed[index].rearranges << input.rearranges;
    };
    // Those with an index of their own come first, and narrow the choice for the others.
    QMap<qint64, QList<ShuffleInput>> unplaced;
    for (const ShuffleInput& input : inputs) {
        const std::optional<int> stated = statedIndex(input, isSkewedJoin);
        if (const std::optional<int> index = stated ? stated : tracedIndex(input, originals, placed.keys()))
            place(input, *index);
        else
            unplaced[idOrderOf(input)] << input;
    }
    bool isOpen = false;
    int gap = 0;
    for (const QList<ShuffleInput>& copies : std::as_const(unplaced)) {
        while (placed.contains(gap))
            ++gap;
        isOpen = isOpen || (unplaced.size() > 1 && !keepsItsId(plan, copies.first(), stage));
        for (const ShuffleInput& input : copies)
            place(input, gap);
    }
    const bool hasGap = !placed.isEmpty() && placed.lastKey() >= placed.size();
    if (placed.size() < expected || hasGap || (!originals.isEmpty() && placed.size() > expected))
        return std::nullopt;
    return InputOrder{placed.values(), isOpen};
}

} // namespace pigscope
