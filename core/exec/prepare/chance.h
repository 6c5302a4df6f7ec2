#pragma once

#include "core/plan/plan.h"

namespace pigscope::exec {

/// What in the plan lets two correct runs give different rows.
QStringList chanceElementsOf(const Plan& plan);

} // namespace pigscope::exec
