#pragma once

#include "core/plan/operator.h"

#include <QHash>

namespace pigscope {

/// For operators of a second plan, their counterparts in a first.
using OperatorMatches = QHash<const Operator*, const Operator*>;

/// For operators that deal with other stages, a number that is equal in both plans if those stages are.
using Routes = QHash<const Operator*, size_t>;

/// Matches the operators of two pipelines, keeping the order in which rows meet them. The order of branches
/// and of a Union's inputs is free. Operators with different routes never match.
OperatorMatches matchOperators(const Pipeline& first, const Pipeline& second, const Routes& routes);

} // namespace pigscope
