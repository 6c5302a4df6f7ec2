#pragma once

#include "core/latin/source/sources.h"
#include "core/plan/operator.h"

namespace pigscope::latin {

/// A number, a string, NULL, TRUE or FALSE as a typed constant.
Operator literalOperator(const Token& token);

/// A tuple, a bag or a map of these parts: one constant where its text says it all, and otherwise a call.
Operator composite(DataType type, const Pipeline& parts, const Place& place);

} // namespace pigscope::latin
