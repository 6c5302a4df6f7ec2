#pragma once

#include "core/pig/pig_explainer.h"

namespace pigscope {

/// Where the plan that Pig prints will not follow the request's options.
QList<Diagnostic> warningsFor(const PigRequest& request);

} // namespace pigscope
