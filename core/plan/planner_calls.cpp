#include "core/plan/planner_calls.h"

namespace pigscope {
namespace {

bool callsPigsOwn(const Operator& op, const char* nameStart) {
    const auto* call = op.as<ops::Call>();
    return call && call->function.className.startsWith("org.apache.pig.") &&
           call->function.shortName().startsWith(nameStart);
}

} // namespace

bool readsScalar(const Operator& op) {
    return callsPigsOwn(op, "ReadScalars");
}

QString scalarPathOf(const Operator& op) {
    const auto* file =
        readsScalar(op) && op.inputs.size() == 2 ? op.inputs.last().as<ops::Constant>() : nullptr;
    return file ? file->text : QString();
}

bool summarizesSample(const Operator* op) {
    return !op->hasBranches() &&
           std::ranges::any_of(operatorsOf(op->nested, Reach::Everything), [](const Operator* inner) {
               return callsPigsOwn(*inner, "FindQuantiles") || callsPigsOwn(*inner, "PartitionSkewedKeys");
           });
}

} // namespace pigscope
