#pragma once

#include "core/passes/decision.h"

namespace pigscope {

/// An `already-applied` decision for each set of vertices that shares groups, and for each union with one
/// source that only the physical section still shows.
QList<Decision> pastUnionDecisions(const Pass& pass, const Plan& plan);

} // namespace pigscope
