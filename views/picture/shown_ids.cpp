#include "views/picture/shown_ids.h"

namespace pigscope {

ShownIds::ShownIds(const Comparison& comparison) {
    if (!comparison.twoPlans)
        return;
    const TwoPlans& two = *comparison.twoPlans;
    for (const Stage* shown : comparison.after.stages()) {
        const Stage* own = two.second.find(two.secondNames.value(shown->id, shown->id));
        if (!own)
            continue;
        m_stages[own->id] = shown->id;
        // The stage that is shown is a copy, so its operators come in the same order.
        const QList<const Operator*> from = operatorsOf(*own);
        const QList<const Operator*> to = operatorsOf(*shown);
        for (qsizetype index = 0; index < std::min(from.size(), to.size()); ++index)
            m_operators[from[index]->id] = to[index]->id;
    }
}

Spot ShownIds::of(const Spot& own) const {
    return {of(own.stage), m_operators.value(own.op, own.op), of(own.edgeTo)};
}

Spot ShownIds::ownOf(const Spot& shown) const {
    return {m_stages.key(shown.stage, shown.stage), m_operators.key(shown.op, shown.op),
            m_stages.key(shown.edgeTo, shown.edgeTo)};
}

} // namespace pigscope
