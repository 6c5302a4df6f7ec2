#include "core/facts/recovery/definitions.h"

#include "core/functions/function.h"

namespace pigscope {
namespace {

std::optional<QString> definableFunctionOf(const Operator& op) {
    const auto* call = op.as<ops::Call>();
    const functions::Callee* callee = call ? functions::findCallee(call->function.className) : nullptr;
    if (!callee || callee->function->mostSettings == 0 || !call->function.arguments.isEmpty())
        return std::nullopt;
    // Over's argument only tells the type of its results, and RANDOM's only picks another draw.
    return callee->name() == "Over" || callee->name() == "RANDOM" ? std::nullopt
                                                                  : std::optional(callee->name());
}

const FunctionSpec* definitionOf(const QString& function, const PlanContext& context) {
    const auto found = std::ranges::find(context.definitions, function, &FunctionSpec::className);
    return found == context.definitions.end() ? nullptr : &*found;
}

} // namespace

std::optional<QString> functionWithHiddenDefinition(const Operator& op, const PlanContext& context) {
    const std::optional<QString> function = context.optimizedByPig ? definableFunctionOf(op) : std::nullopt;
    return function && !definitionOf(*function, context) ? function : std::nullopt;
}

void applyDefinitions(Plan& plan) {
    const Plan given = plan;
    if (given.context().definitions.isEmpty())
        return;
    const auto define = [&](Operator& op) {
        const std::optional<QString> function = definableFunctionOf(op);
        if (const FunctionSpec* definition = function ? definitionOf(*function, given.context()) : nullptr)
            op.as<ops::Call>()->function.arguments = definition->arguments;
    };
    for (const Stage* stage : given.stages())
        plan.edit(stage->id, [&](Stage& edited) { editOperators(edited, Reach::Everything, define); });
    for (Edge edge : given.edges()) {
        editOperators(edge.combiner.plan, Reach::Everything, define);
        plan.connect(edge);
    }
}

} // namespace pigscope
