#pragma once

#include "core/plan/plan.h"

namespace pigscope::compiler {

/// Each batch has DAGs of its own.
/// A file is whole only when its DAG has ended, so the vertices that load it go into a later DAG. A shared
/// relation that is read on both sides of that cut goes through a temporary file too.
/// Vertices that other Tez edges join stay together, even where one of them waits for another's file.
void splitIntoDags(Plan& plan, const std::function<Operator()>& temporaryStore);

} // namespace pigscope::compiler
