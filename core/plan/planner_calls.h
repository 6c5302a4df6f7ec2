#pragma once

#include "core/plan/operator.h"

/// The calls by which Pig's compiler wires stages together.
namespace pigscope {

/// Whether it is a call of this builtin, or of a variant of it.
bool isCallOf(const Operator& op, const char* builtin);
/// Whether the operator's nested plans hold such a call.
bool callsFunction(const Operator& op, const char* builtin);

bool readsScalar(const Operator& op);
/// The temporary file that a scalar is read from on MapReduce. Empty for any other operator.
QString scalarPathOf(const Operator& op);
/// Whether it is the ForEach that ends the sampling for a sort or a skewed join.
bool summarizesSample(const Operator* op);

} // namespace pigscope
