#include "core/plan/planner_calls.h"

#include "core/functions/catalogue.h"

namespace pigscope {

bool isCallOf(const Operator& op, const char* builtin) {
    const auto* call = op.as<ops::Call>();
    return call && functions::builtinName(call->function) == builtin;
}

bool callsFunction(const Operator& op, const char* builtin) {
    return !op.hasBranches() &&
           std::ranges::any_of(operatorsOf(op.nested, Reach::Everything),
                               [&](const Operator* inner) { return isCallOf(*inner, builtin); });
}

bool readsScalar(const Operator& op) {
    return isCallOf(op, "ReadScalars");
}

QString scalarPathOf(const Operator& op) {
    const auto* file =
        readsScalar(op) && op.inputs.size() == 2 ? op.inputs.last().as<ops::Constant>() : nullptr;
    return file ? file->text : QString();
}

bool summarizesSample(const Operator* op) {
    return callsFunction(*op, "FindQuantiles") || callsFunction(*op, "PartitionSkewedKeys");
}

} // namespace pigscope
