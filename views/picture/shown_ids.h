#pragma once

#include "core/inspect/comparison.h"
#include "views/picture/picture.h"

namespace pigscope {

/// Of two plans, the second is shown under the ids of the first. This goes between those and its own.
/// For any other comparison it changes nothing.
class ShownIds {
public:
    explicit ShownIds(const Comparison& comparison);

    [[nodiscard]] StageId of(const StageId& own) const { return m_stages.value(own, own); }
    [[nodiscard]] Spot of(const Spot& own) const;
    [[nodiscard]] Spot ownOf(const Spot& shown) const;

private:
    QHash<StageId, StageId> m_stages;
    QHash<OperatorId, OperatorId> m_operators;
};

} // namespace pigscope
