#pragma once

#include "core/passes/driver.h"

namespace pigscope::test {

/// A verdict is the id of a pass, and then one of these:
/// - `applied`: it applies somewhere, and `applied once` if it has no other decision;
/// - `not applied`: it applies nowhere;
/// - `blocked by` and the criteria that fail. One that ends in `?` may or may not.
Result<void> hasVerdict(const Trace& trace, const QString& verdict);

} // namespace pigscope::test
