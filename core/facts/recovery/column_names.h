#pragma once

#include "core/plan/plan.h"

namespace pigscope::explain {

/// Carries what the logical section knows about columns down the plan: each operator's schema, each
/// projection's name, and the fields that a pruned Load reads. What it cannot trace stays unknown.
void nameColumns(Plan& plan);

} // namespace pigscope::explain
