#pragma once

#include "core/exec/expressions/expression.h"

namespace pigscope::exec {

/// Refuses a function that has no body in the catalogue. No Java is ever run.
ExpressionPtr compileCall(const Operator& op, Context& context);

} // namespace pigscope::exec
