#pragma once

#include "core/plan/operator.h"

/// The ForEach after a Package gets rows of a key and then one bag for each input.
namespace pigscope {

/// Whether it is a Project that takes more than the key from such a row.
bool isGroupedBag(const Operator& op);
/// Whether the expression reads a bag anywhere, in the plans nested in it too.
bool readsGroupedBag(const Operator& expression);
/// Where the plans nested in a block's operator reach out for a bag.
QList<const Operator*> outerBagsIn(const Operator& op);

} // namespace pigscope
