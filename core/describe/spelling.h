#pragma once

#include "core/plan/operator.h"

namespace pigscope {

/// The operator as Pig prints it, up to its id: `j: Package(Packager)[tuple]{int}`.
QString spelling(const Operator& op);

/// Pig's whole line for it, with its id and the stages that it reads from and sends to.
QString planLine(const Operator& op);

// Pig's names, which the reader of plan text looks for too.
QString spelling(ops::BinaryOperator op);
QString spelling(ops::UnaryOperator op);
QString spelling(ops::Packager packager);

} // namespace pigscope
