#pragma once

#include "core/plan/plan.h"

namespace pigscope {

/// An operator's dealings with another stage: over a Tez edge, or through a temporary file.
struct Port {
    const Operator* op = nullptr;
    StageId farEnd;
    bool sends = false;
};

/// The pointers are good for as long as the plan is.
using Ports = QHash<StageId, QList<Port>>;
Ports portsOf(const Plan& plan);

/// For each stage of `second` that has one, its counterpart in `first`. It goes by what the stages do and how
/// they are connected, never by ids, in time near to linear.
QHash<StageId, StageId> matchStages(const Plan& first, const Plan& second);

} // namespace pigscope
