#pragma once

#include "core/latin/logical_plan.h"
#include "core/plan/plan.h"

/// A logical plan in the form that the diff, the picture and the reports take.
namespace pigscope {

/// A stage for each statement. It can be drawn and printed, but not run.
Plan statementPlan(const latin::LogicalPlan& logical, Engine engine);

/// The stage that shows the relation. What Pig adds straight after a statement is in that statement's.
StageId boxOf(const latin::LogicalPlan& logical, latin::RelationId id);
/// The operator that shows it.
OperatorId rowOf(latin::RelationId id);
/// The other way round, by the operator if there is one. Nothing for the stage of any other plan.
std::optional<latin::RelationId> relationShownAs(const StageId& stage, const OperatorId& op);

/// "FILTER", "COGROUP".
QString keywordOf(const latin::Relation& relation);
/// Empty where the script gives it none.
QString aliasOf(const latin::Relation& relation);

} // namespace pigscope
