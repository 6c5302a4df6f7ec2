#include "core/facts/recovery/physical_index.h"

namespace pigscope {

PhysicalIndex::PhysicalIndex(const Pipeline& section) {
    // A shared operator is printed once for each of its consumers.
    for (const Operator* op : operatorsOf(section)) {
        if (m_operators.contains(op->id))
            continue;
        m_operators.insert(op->id, op);
        for (const Operator& input : op->inputs)
            m_consumers[input.id] << op;
        if (op->is<ops::Union>())
            m_unions << op;
        if (op->is<ops::Rearrange>())
            m_rearranges[op->alias] << op;
    }
}

QList<const Operator*> PhysicalIndex::unionsFedBy(const OperatorId& id) const {
    QList<const Operator*> unions;
    for (const Operator* consumer : consumersOf(id)) {
        if (consumer->is<ops::Union>())
            unions << consumer;
        else if (passesRowsOn(*consumer))
            unions << unionsFedBy(consumer->id);
    }
    return unions;
}

bool PhysicalIndex::passesRowsOn(const Operator& op) {
    const auto* condition = op.nested.size() == 1 ? op.nested.first().as<ops::Constant>() : nullptr;
    return op.is<ops::Split>() || (op.is<ops::Filter>() && condition && condition->text == "true");
}

} // namespace pigscope
