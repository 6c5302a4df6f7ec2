#pragma once

#include "core/base/diagnostic.h"
#include "core/layout/layout_graph.h"

namespace pigscope {

/// Runs Graphviz's `dot` in this process. Graphviz is not thread-safe and may abort or exit, so a program that
/// must live on calls this through `LayoutClient`.
Result<GraphLayout> layOutWithGraphviz(const LayoutGraph& graph);

} // namespace pigscope
