#pragma once

#include "core/plan/operator.h"

namespace pigscope {

/// A nested plan as it would read in Pig Latin: `secs > 10`, `COUNT(u)`. A column with no known name is `$2`.
/// Casts are left out, since Pig inserts most of them.
QString expressionText(const Operator& leaf);

/// The same for each nested plan of an operator, with `FLATTEN` where a ForEach flattens.
QStringList nestedTexts(const Operator& op);
/// A secondary key: `price DESC, oid`.
QString orderText(const QList<SortColumn>& order);

} // namespace pigscope
