#pragma once

#include "core/plan/operator.h"

namespace pigscope::explain {

/// Reads one operator from its line, less the tree drawing before it: the reverse of `planLine`.
/// A name that Pigscope does not know gives `ops::Unknown`. A line without an id gives nothing.
std::optional<Operator> parseOperatorLine(const QString& text);

/// The same for the name alone: `web: Filter[bag]`.
Operator parseOperatorName(const QString& text);
/// The kind whose `About` names this class.
std::optional<OperatorKind> kindOfPigClass(const QString& name);

/// Whether the text ends as an operator's line does, in an id and perhaps lists of stages.
bool endsLikeOperator(QStringView text);

/// Pig ends a MapReduce section with dashes on its last operator's line.
QStringView withoutClosingDashes(QStringView line);

/// Reads what an operator's inputs say of it, once it has them all.
void settleInputs(Operator& op);

/// The stages in a list such as `[scope-1, scope-2]`.
QList<StageId> parseStageList(const QString& text);

} // namespace pigscope::explain
