#pragma once

#include "core/advice/advise.h"
#include "core/advice/workload.h"

namespace pigscope::advice {

/// Warnings of what could not be measured, though data or a log was given. Silence must not pass for a clean
/// bill.
QList<Diagnostic> blindSpotsOf(const Workload& workload, const AdviceOptions& options);

} // namespace pigscope::advice
