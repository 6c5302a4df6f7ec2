#pragma once

#include "core/latin/binding/columns.h"

namespace pigscope::latin {

/// The call as Pig resolves it: the variant for these arguments, with the casts that they need.
/// Any function but a builtin is opaque: its type is unknown, and so is whether it is algebraic.
/// Where the rows are `opaque`, Pig may see a schema that Pigscope does not, so the lack of one is no fault.
Value boundCall(const FunctionSpec& function, const QList<Value>& arguments, const Place& place,
                bool opaque = false);

/// The same, for arguments that have no names but those of their columns.
Operator callOperator(const FunctionSpec& function, const Pipeline& arguments, const Place& place);

} // namespace pigscope::latin
