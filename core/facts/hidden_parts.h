#pragma once

#include "core/plan/plan.h"

/// Some inputs show a stage without all that is in it. These tell such a gap from an absence.
namespace pigscope {

/// The text of the unknown operator that stands for a constant whose value is not shown.
inline const QString hiddenConstant = QStringLiteral("ConstantExpression");

/// A blank vertex, or a stage with a Split whose branches `-brief` left out.
bool hidesOperators(const Stage& stage);

/// Whether rows reach the vertex from operators that are not shown.
bool hasHiddenSenders(const Plan& plan, const Stage& vertex);

/// The first place where the plan shows too little to be run, and what it lacks there.
std::optional<Diagnostic> whatIsHidden(const Plan& plan);

} // namespace pigscope
