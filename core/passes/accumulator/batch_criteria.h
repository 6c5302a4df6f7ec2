#pragma once

#include "core/passes/grouping.h"
#include "core/passes/rule.h"

namespace pigscope {

/// What the items of a ForEach do with the bags, as accumulative mode needs to know it.
struct BatchUses {
    QList<const Operator*> accumulative;
    QList<const Operator*> otherCalls;
    /// Functions that Pigscope cannot look into.
    QList<const Operator*> opaqueCalls;
    /// Bags that are given or tested outside any function.
    QList<const Operator*> bareBags;
    /// What stands between a bag and its function, and needs all the rows.
    QList<const Operator*> wholeArguments;
};

/// A stage with a Package, as the accumulator sees it.
struct BatchedGroup : Grouping {
    BatchedGroup(const Plan& in, const Stage& target);

    /// Whether its bags go into functions, in a way that batches were meant for.
    [[nodiscard]] bool isCandidate() const;

    /// Unset unless a ForEach takes the groups and its items are shown.
    std::optional<BatchUses> uses;
};

const Checks<BatchedGroup>& accumulatorChecks();

} // namespace pigscope
