#pragma once

#include <QStringList>

namespace pigscope {

/// Where a box is in a chain: a stretch of a plan that repeats a round of stages, each round fed by the one
/// before.
struct ChainPlace {
    /// The box that it repeats in the first round. Itself, if it is in no chain.
    qsizetype first = 0;
    /// -1 for none.
    qsizetype chain = -1;
    qsizetype round = 0;
};

/// For each box. A round takes along the side branches that touch nothing else, such as a join's other input.
/// A box with an empty shape is in no chain. `order` has feeders first, and may leave out the boxes of a cycle.
QList<ChainPlace> chainsOf(const QStringList& shapes, const QList<QList<qsizetype>>& feeders,
                           const QList<QList<qsizetype>>& readers, const QList<qsizetype>& order);

} // namespace pigscope
