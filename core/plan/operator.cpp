#include "core/plan/operator.h"

namespace pigscope {
namespace {

void collectOperators(const Operator& op, Reach reach, QList<const Operator*>& found) {
    for (const Operator& input : op.inputs)
        collectOperators(input, reach, found);
    // Nearly every stage fits, so the list is allocated once.
    constexpr qsizetype usualCount = 64;
    if (found.isEmpty())
        found.reserve(usualCount);
    found << &op;
    if (reach == Reach::Everything || op.hasBranches()) {
        for (const Operator& nested : op.nested)
            collectOperators(nested, reach, found);
    }
}

} // namespace

bool Operator::isSource() const {
    const auto* rank = as<ops::Rank>();
    return aboutOf(kind).role == ops::Role::Source ||
           (rank && rank->phase != ops::RankPhase::Counter && !readsFrom.isEmpty());
}

bool Operator::isPackage(ops::Packager packager) const {
    const auto* package = as<ops::Package>();
    return package && package->packager == packager;
}

QList<const Operator*> operatorsOf(const Operator& leaf, Reach reach) {
    QList<const Operator*> found;
    collectOperators(leaf, reach, found);
    return found;
}

QList<const Operator*> operatorsOf(const Pipeline& pipeline, Reach reach) {
    QList<const Operator*> found;
    for (const Operator& leaf : pipeline)
        collectOperators(leaf, reach, found);
    return found;
}

void editOperators(Operator& leaf, Reach reach, const std::function<void(Operator&)>& edit) {
    editOperators(leaf.inputs, reach, edit);
    if (reach == Reach::Everything || leaf.hasBranches())
        editOperators(leaf.nested, reach, edit);
    edit(leaf);
}

void editOperators(Pipeline& pipeline, Reach reach, const std::function<void(Operator&)>& edit) {
    // Asking an empty list for its begin would give it storage of its own.
    if (pipeline.isEmpty())
        return;
    for (Operator& leaf : pipeline)
        editOperators(leaf, reach, edit);
}

const Operator* consumerOf(const Pipeline& pipeline, const Operator& producer) {
    for (const Operator* op : operatorsOf(pipeline)) {
        for (const Operator& input : op->inputs) {
            if (&input == &producer)
                return op;
        }
    }
    return nullptr;
}

const Operator& rootOf(const Operator& leaf) {
    return leaf.inputs.isEmpty() ? leaf : rootOf(leaf.inputs.first());
}

Operator& rootOf(Operator& leaf) {
    return leaf.inputs.isEmpty() ? leaf : rootOf(leaf.inputs.first());
}

Operator cloned(const Operator& leaf, IdSource& ids) {
    Operator copy = leaf;
    editOperators(copy, Reach::Everything, [&](Operator& op) {
        op.lineage.origins = {op.id};
        op.id = ids.nextOperator();
    });
    return copy;
}

void assignIds(Operator& leaf, IdSource& ids) {
    editOperators(leaf, Reach::Everything, [&](Operator& op) {
        if (op.id.isEmpty())
            op.id = ids.nextOperator();
    });
}

} // namespace pigscope
