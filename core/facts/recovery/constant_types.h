#pragma once

#include "core/plan/stage.h"

/// Pig prints `5`, `5L` and `'5'` alike. Most constants take their type from the operator that they go into.
namespace pigscope {

/// Types the constants that a ForEach generates, from its schema, and those that only text is spelled like.
void typeConstants(Stage& stage);

/// The constants whose type is still unknown and could change the rows.
QList<const Operator*> constantsInDoubt(const Stage& stage);

} // namespace pigscope
