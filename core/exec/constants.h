#pragma once

#include "core/plan/operator.h"

namespace pigscope {

/// The Constant that an expression which reads no row gives, or why it gives none.
Result<Operator> evaluateConstant(const Operator& expression);

} // namespace pigscope
