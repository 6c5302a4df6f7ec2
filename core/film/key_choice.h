#pragma once

#include "core/exec/shuffle_trace.h"

namespace pigscope::film {

/// A first look, which records enough rows to choose from.
ShuffleTraceRequest surveyOf(const StageId& stage);

/// Nothing if all the rows of the survey fit on the screen. Else a few keys that do: the hottest, one that
/// meets no partner, and small ones from each reducer in turn.
std::optional<ShuffleTraceRequest> fewKeysOf(const ShuffleTrace& survey, const StageCounters& counters);

} // namespace pigscope::film
