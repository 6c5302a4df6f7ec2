#pragma once

#include "core/latin/logical_plan.h"
#include "core/latin/source/sources.h"
#include "core/latin/syntax/syntax.h"

/// The methods that a JOIN's or a GROUP's USING names.
namespace pigscope::latin {

/// Sets the relation's method and shortcut, once it has its keys. Refuses a method that the statement cannot
/// have.
void bindMethod(Relation& relation, const Statement& statement);

/// Refuses a merge or a collected group whose inputs or loaders Pig refuses, and notes a loader that has an
/// index. The plan must have its Splits. `place` is that of the method's name.
void checkMethodInputs(LogicalPlan& plan, RelationId id, const Place& place, Sources& sources);

} // namespace pigscope::latin
