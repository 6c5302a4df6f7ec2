#pragma once

#include "views/picture/contents/chains.h"
#include "views/picture/stage_outline.h"

#include <QSet>

/// Finds what a large plan repeats, so that it can be drawn once.
namespace pigscope {

/// For each box, `first` is the first of the boxes that repeat it, which may be itself. Boxes repeat each other
/// if they have one shape, and are fed by and feed boxes that do, or have one place in the rounds of a chain.
/// One with an empty shape repeats none.
QList<ChainPlace> repeatsOf(const QStringList& shapes, const QList<std::pair<qsizetype, qsizetype>>& arrows);

/// "20 × Join p and u", or "20 × Read web*" where the names differ in their numbers.
QString foldTitle(const QStringList& titles);

/// Where many branches are side by side, keeps one of those that are alike and feed the same boxes, under a row
/// that stands for the others. A branch with one of the `kept` operators stays.
void foldBranches(Outline& outline, const QSet<OperatorId>& kept);

} // namespace pigscope
