#pragma once

#include "core/latin/source/sources.h"
#include "core/plan/operator.h"

namespace pigscope::latin {

bool isBuiltin(const QString& name);
QStringList builtinNames();

/// The call as Pig resolves it: the variant for these arguments, with the casts that they need.
/// Any function but a builtin is opaque: its type is unknown, and so is whether it is algebraic.
Operator callOperator(FunctionSpec function, Pipeline arguments, const Place& place);

/// The name that a builtin gives its column. Empty for nearly all.
QString columnNameOf(const ops::Call& call, const QString& firstArgument);

} // namespace pigscope::latin
