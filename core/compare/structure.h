#pragma once

#include "core/plan/plan.h"

namespace pigscope {

/// Equal for two operators that do the same, nested plans included, whatever their ids and their inputs.
QString signature(const Operator& op);

/// Whether two plans are the same but for the ids of their operators and vertex groups.
bool sameStructure(const Plan& left, const Plan& right);

} // namespace pigscope
