#pragma once

#include "core/exec/run.h"
#include "core/values/key_histogram.h"

namespace pigscope::exec {

/// Counts the keys that reach the Package of each of these stages, in one run of what comes before them.
QHash<StageId, KeyHistogram> takeKeyCensus(const Plan& plan, const QList<StageId>& stages,
                                           const RunOptions& options);

} // namespace pigscope::exec
