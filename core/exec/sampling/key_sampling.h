#pragma once

#include "core/exec/run.h"
#include "core/values/key_histogram.h"

namespace pigscope {

/// Gives a function that runs what comes before a stage on pieces from all over each large input, and counts
/// the keys that reach its Package. It writes no output, and may be called on any thread.
///
/// One run also counts for the joins that may be asked about next, so a chain of joins is not run again for
/// each. So make a new one whenever the data may have changed.
std::function<Result<KeyHistogram>(const Plan&, const StageId&)>
keySamplerFor(RunOptions options, qint64 sampleBytes = qint64{2} << 20);

} // namespace pigscope
