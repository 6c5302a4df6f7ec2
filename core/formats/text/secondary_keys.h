#pragma once

#include "core/plan/plan.h"

namespace pigscope::explain {

/// Tez text has no line for a secondary sort. This marks the vertices whose operators betray one.
void markSecondarySorts(Plan& plan);

} // namespace pigscope::explain
