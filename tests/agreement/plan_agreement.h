#pragma once

#include "core/base/diagnostic.h"

namespace pigscope::test {

enum class Detail {
    /// Stages, edges, the files that each stage reads and writes, combiners and streaming joins.
    Stages,
    /// Every tree of operators, up to ids and folders.
    Operators,
};

/// Compares two plan texts, and says how Pigscope's differs from Pig's.
Result<void> samePlan(const QString& pigs, const QString& ours, Detail detail);

} // namespace pigscope::test
