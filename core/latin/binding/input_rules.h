#pragma once

#include "core/latin/logical_plan.h"
#include "core/latin/syntax/syntax.h"

namespace pigscope::latin {

/// What Pig demands of the relations that a JOIN, a COGROUP or a UNION reads, taken together.
void checkInputs(const Statement& statement, const QList<const Relation*>& inputs);

} // namespace pigscope::latin
