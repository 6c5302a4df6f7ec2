#pragma once

#include "core/plan/plan.h"

namespace pigscope {

/// Whether Pig made up this path for a file between two of its own stages.
bool isTemporaryPath(const QString& path);

/// An edge for each stage that reads a file that another stores: as a Load, a scalar or a sort's quantiles.
/// Pig prints no edges between MapReduce jobs, and none for a file between two Tez vertices.
QList<Edge> fileLinks(const Plan& plan);

} // namespace pigscope
