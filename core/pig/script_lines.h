#pragma once

#include "core/inspect/inspection.h"

namespace pigscope {

/// Inspects what Pig printed for a script, and lays each operator at its statement in that script. Pig's plans
/// name only aliases, so an operator has no line where its alias leaves a doubt.
Result<Inspection> inspectExplained(const SourceText& explain, const SourceText& script,
                                    const InspectOptions& options);

} // namespace pigscope
