#pragma once

#include "core/exec/expressions/expression.h"
#include "core/functions/regex/java_regex.h"

/// Arithmetic, comparisons and logic, with Java's numbers and SQL's nulls.
namespace pigscope::exec {

ExpressionPtr compileBinary(const Operator& op, ops::BinaryOperator binary, Context& context);
ExpressionPtr compileUnary(const Operator& op, ops::UnaryOperator unary, Context& context);

/// Refuses before the run a constant pattern that only Java could match.
void compileIfConstant(functions::JavaRegex& regex, const Operator& user, const Operator& pattern,
                       functions::JavaRegex::Use use);

} // namespace pigscope::exec
