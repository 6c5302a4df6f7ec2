#pragma once

#include "core/passes/union_elimination/union_criteria.h"

/// The words and the evidence for each move of a union elimination, given the plan that the move left.
namespace pigscope {

Move groupsMove(const UnionVertex& vertex, const Plan& after);
Move cloneMove(const UnionVertex& vertex, const Plan& after);
Move connectMove(const UnionVertex& vertex, const Plan& before, const Plan& after);
Move removeMove(const UnionVertex& vertex, const Plan& after);

} // namespace pigscope
