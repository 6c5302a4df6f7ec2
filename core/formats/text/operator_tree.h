#pragma once

#include "core/formats/text/explain_blocks.h"
#include "core/plan/operator.h"

namespace pigscope::explain {

/// Reads the operator trees that Pig draws under a heading. Prose after the last tree is ignored.
Result<Pipeline> parseOperatorTrees(const Block& block, const QString& file);

} // namespace pigscope::explain
