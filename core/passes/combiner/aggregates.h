#pragma once

#include "core/functions/catalogue.h"
#include "core/plan/operator.h"

/// What a ForEach does with the bag of a GROUP, as the combiner needs to know it.
namespace pigscope {

/// The uses that the items of a ForEach make of the bag.
struct BagUses {
    /// The calls and DISTINCTs that fold the bag, or columns of it, and could do so in parts.
    QList<const Operator*> aggregates;
    /// Functions of the bag that are not algebraic.
    QList<const Operator*> wholeBagCalls;
    /// Functions of the bag that Pigscope cannot look into.
    QList<const Operator*> opaqueCalls;
    /// Items that give the bag, and operators that filter, sort or test it.
    QList<const Operator*> others;
    /// The DISTINCTs whose result is more than the one argument of an item's outermost function.
    QList<const Operator*> buriedDistincts;
    /// Functions of no argument, such as RANDOM(), anywhere in an item.
    QList<const Operator*> emptyCalls;
};

BagUses bagUsesOf(const Operator& forEach);

/// One step of an aggregate, applied to these arguments.
Operator aggregateStep(const Operator& aggregate, functions::Part step, Pipeline arguments);

} // namespace pigscope
