#include "core/plan/grouped_bags.h"

namespace pigscope {

bool isGroupedBag(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && op.inputs.isEmpty() && project->columns != QList{0};
}

bool readsGroupedBag(const Operator& expression) {
    return std::ranges::any_of(operatorsOf(expression), [](const Operator* op) {
        return isGroupedBag(*op) || !outerBagsIn(*op).isEmpty();
    });
}

QList<const Operator*> outerBagsIn(const Operator& op) {
    QList<const Operator*> reads = operatorsOfKind<ops::Project>(op.nested, Reach::Everything);
    reads.removeIf(
        [](const Operator* read) { return !read->as<ops::Project>()->fromOuterRow || !isGroupedBag(*read); });
    return reads;
}

} // namespace pigscope
