#pragma once

#include "core/latin/logical_plan.h"

namespace pigscope::compiler {

/// By reader and Split.
using ReaderTurns = QHash<std::pair<latin::RelationId, latin::RelationId>, int>;

/// The order in which Pig comes to the readers of each Split, which decides those that multi-query merges.
/// It takes the Stores one by one, those of scalars too, and walks up from each through the inputs.
ReaderTurns readerTurns(const latin::LogicalPlan& logical);

} // namespace pigscope::compiler
