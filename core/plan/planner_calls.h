#pragma once

#include "core/plan/operator.h"

/// The calls by which Pig's compiler wires stages together.
namespace pigscope {

bool readsScalar(const Operator& op);
/// The temporary file that a scalar is read from on MapReduce. Empty for any other operator.
QString scalarPathOf(const Operator& op);
/// Whether it is the ForEach that ends the sampling for a sort or a skewed join.
bool summarizesSample(const Operator* op);

} // namespace pigscope
