#pragma once

#include "core/plan/plan.h"

/// Pig prints a function without the arguments that DEFINE gave it.
namespace pigscope {

/// The function that a call of plan text names, if such arguments would change its results and nobody has said
/// what they are.
std::optional<QString> functionWithHiddenDefinition(const Operator& op, const PlanContext& context);

/// Gives the plan's calls the arguments that the user supplied.
void applyDefinitions(Plan& plan);

} // namespace pigscope
