#pragma once

#include "core/plan/operator.h"

#include <QHash>

namespace pigscope {

/// Look-ups in the Physical Plan section, which shows the script before it was cut into stages and rewritten.
/// Its operators keep their ids in the stages. The section must outlive the index.
class PhysicalIndex {
public:
    explicit PhysicalIndex(const Pipeline& section);

    [[nodiscard]] const Operator* find(const OperatorId& id) const { return m_operators.value(id); }
    [[nodiscard]] QList<const Operator*> consumersOf(const OperatorId& id) const {
        return m_consumers.value(id);
    }
    [[nodiscard]] const QList<const Operator*>& unions() const { return m_unions; }

    [[nodiscard]] QList<const Operator*> rearrangesNamed(const QString& alias) const {
        return m_rearranges.value(alias);
    }
    /// The Unions that take this operator's rows unchanged.
    [[nodiscard]] QList<const Operator*> unionsFedBy(const OperatorId& id) const;

    /// Whether it only hands rows on: a Split, or the always-true Filter that begins one of its branches.
    static bool passesRowsOn(const Operator& op);

private:
    QHash<OperatorId, const Operator*> m_operators;
    QHash<OperatorId, QList<const Operator*>> m_consumers;
    QList<const Operator*> m_unions;
    QHash<QString, QList<const Operator*>> m_rearranges;
};

} // namespace pigscope
