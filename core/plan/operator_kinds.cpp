#include "core/plan/operator_kinds.h"

namespace pigscope {

const ops::About& aboutOf(const OperatorKind& kind) {
    return std::visit([](const auto& each) -> const ops::About& { return each.about; }, kind);
}

const QList<OperatorKind>& allOperatorKinds() {
    static const auto kinds = []<size_t... Index>(std::index_sequence<Index...>) {
        return QList<OperatorKind>{OperatorKind(std::in_place_index<Index>)...};
    }
    (std::make_index_sequence<std::variant_size_v<OperatorKind>>());
    return kinds;
}

QList<int> ShuffleLayout::sortOrder() const {
    QList<int> order;
    for (int input = 0; input < inputCount; ++input) {
        if (input != streamedInput)
            order << input;
    }
    // Streaming the first input is a plain reversal of the index order.
    if (streamedInput == 0)
        std::reverse(order.begin(), order.end());
    return streamedInput == undecided ? order : order << streamedInput;
}

} // namespace pigscope
