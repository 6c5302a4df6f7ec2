#pragma once

#include "core/passes/union_elimination/union_criteria.h"

namespace pigscope {

/// Replaces a union vertex with vertex groups, and a copy of its plan in each member.
Plan eliminateUnion(const UnionVertex& vertex);

/// The same in its four moves: groups, clone, connect, remove.
QList<Move> unionMoves(const UnionVertex& vertex);

} // namespace pigscope
