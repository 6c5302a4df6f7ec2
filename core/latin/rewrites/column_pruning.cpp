#include "core/latin/binding/expressions.h"
#include "core/latin/rewrites/rewrites.h"

#include <QHash>

namespace pigscope::latin {
namespace {

/// For each column of a relation as the script has it, whether it is wanted, or kept.
using ColumnSet = QList<bool>;

template <typename Value>
QList<Value> picked(const QList<Value>& values, const ColumnSet& kept) {
    QList<Value> result;
    for (qsizetype at = 0; at < values.size(); ++at) {
        if (kept[at])
            result << values[at];
    }
    return result;
}

QList<int> positionsOf(const ColumnSet& columns) {
    QList<int> positions;
    for (int column = 0; column < columns.size(); ++column) {
        if (columns[column])
            positions << column;
    }
    return positions;
}

void renumber(Pipeline& expressions, const ColumnSet& kept) {
    if (!kept.contains(false))
        return;
    const QList<int> positions = positionsOf(kept);
    for (Operator& expression : expressions) {
        editColumnReads(expression, [&](Operator& read) {
            int& column = read.as<ops::Project>()->columns.first();
            column = static_cast<int>(std::ranges::lower_bound(positions, column) - positions.begin());
        });
    }
}

/// Needs travel from the stores up to the loads. Then each step, from the loads down, drops what it can.
class ColumnPruner {
public:
    explicit ColumnPruner(LogicalPlan& plan) : m_plan(plan), m_order(plan.inOrder()) {}

    void run() {
        // As in Pig, one unknown schema keeps every column, and so does a plan whose loads need them all.
        if (std::ranges::any_of(m_order, [&](RelationId id) { return m_plan[id].width() == 0; }))
            return;
        for (const RelationId id : std::as_const(m_order))
            m_wanted[id].fill(m_plan[id].kind == RelationKind::Store, m_plan[id].width());
        std::for_each(m_order.crbegin(), m_order.crend(), [&](RelationId id) { passNeedsUp(id); });
        if (std::ranges::none_of(m_order, [&](RelationId id) {
                return m_plan[id].kind == RelationKind::Load && m_wanted[id].contains(false);
            }))
            return;
        for (const RelationId id : std::as_const(m_order))
            prune(id);
    }

private:
    /// Which items of a ForEach stay. One that flattens decides how many rows there are, so it always does.
    [[nodiscard]] static ColumnSet keptItems(const Relation& forEach, const ColumnSet& wanted) {
        ColumnSet items = forEach.op.as<ops::ForEach>()->flattens;
        for (qsizetype item = 0, column = 0; item < items.size(); column += forEach.widths[item++])
            items[item] = items[item] || wanted[column];
        return items;
    }

    [[nodiscard]] ColumnSet needsOfInput(const Relation& relation, const ColumnSet& wanted, qsizetype index,
                                         qsizetype offset) const {
        const qsizetype width = m_plan[relation.inputs[index]].width();
        ColumnSet needs(width,
                        relation.kind == RelationKind::Distinct || relation.kind == RelationKind::Stream);
        Pipeline expressions = relation.keys.isEmpty() ? relation.op.nested : relation.keys[index];
        switch (relation.kind) {
        case RelationKind::Distinct:
        case RelationKind::Stream: break;
        case RelationKind::ForEach: expressions = picked(expressions, keptItems(relation, wanted)); break;
        case RelationKind::Group: needs.fill(wanted[index + 1]); break;
        case RelationKind::Rank: needs = wanted.sliced(1); break;
        case RelationKind::Join:
        case RelationKind::Cross: needs = wanted.sliced(offset, width); break;
        default: needs = wanted;
        }
        const std::optional<QList<int>> read = columnsRead(expressions);
        for (const int column : read.value_or(positionsOf(ColumnSet(width, true))))
            needs[column] = true;
        // Rows have to be there even if nothing is read from them.
        needs[0] = needs[0] || !needs.contains(true);
        return needs;
    }

    void passNeedsUp(RelationId id) {
        const Relation& relation = m_plan[id];
        qsizetype offset = 0;
        for (qsizetype index = 0; index < relation.inputs.size(); ++index) {
            const ColumnSet needs = needsOfInput(relation, m_wanted.value(id), index, offset);
            ColumnSet& wanted = m_wanted[relation.inputs[index]];
            std::ranges::transform(wanted, needs, wanted.begin(), std::logical_or());
            m_needs[id] << needs;
            offset += needs.size();
        }
    }

    /// The columns that a step gets from an input, after a ForEach that drops the rest where Pig adds one.
    ColumnSet trimInput(RelationId id, qsizetype index) {
        Relation& relation = m_plan[id];
        const Relation& input = m_plan[relation.inputs[index]];
        const ColumnSet kept = m_kept.value(relation.inputs[index]);
        const ColumnSet needs = m_needs.value(id)[index];
        const bool carriesExtra = QList{RelationKind::Filter, RelationKind::Order, RelationKind::Join,
                                        RelationKind::Cross, RelationKind::Split}
                                      .contains(input.kind);
        if (kept == needs || relation.kind == RelationKind::ForEach ||
            (!carriesExtra && relation.kind != RelationKind::Union))
            return kept;
        const ColumnSet chosen = picked(needs, kept);
        relation.inputs[index] = m_plan.add(forEachOf(relation.inputs[index], input.op,
                                                      picked(columnOperators(input.op.schema), chosen),
                                                      picked(input.op.schema, chosen)));
        return needs;
    }

    static ColumnSet pruneLoad(Relation& load, const ColumnSet& wanted) {
        // Other loaders may not be able to skip a column.
        auto& kind = std::get<ops::Load>(load.op.kind);
        if (kind.function.shortName() != "PigStorage" || !wanted.contains(false))
            return ColumnSet(wanted.size(), true);
        kind.requiredFields = positionsOf(wanted);
        return wanted;
    }

    static ColumnSet pruneForEach(Relation& forEach, const ColumnSet& wanted) {
        const ColumnSet items = keptItems(forEach, wanted);
        ColumnSet kept;
        for (qsizetype item = 0; item < items.size(); ++item)
            kept << ColumnSet(forEach.widths[item], items[item]);
        QList<bool>& flattens = forEach.op.as<ops::ForEach>()->flattens;
        flattens = picked(flattens, items);
        forEach.op.nested = picked(forEach.op.nested, items);
        forEach.widths = picked(forEach.widths, items);
        return kept;
    }

    void prune(RelationId id) {
        Relation& relation = m_plan[id];
        QList<ColumnSet> given;
        for (qsizetype index = 0; index < relation.inputs.size(); ++index)
            given << trimInput(id, index);
        ColumnSet kept = given.value(0);
        switch (relation.kind) {
        case RelationKind::Load: kept = pruneLoad(relation, m_wanted.value(id)); break;
        case RelationKind::ForEach: kept = pruneForEach(relation, m_wanted.value(id)); break;
        case RelationKind::Rank: kept.prepend(true); break;
        case RelationKind::Group:
        case RelationKind::Stream: kept.fill(true, relation.width()); break;
        case RelationKind::Join:
        case RelationKind::Cross:
            for (const ColumnSet& more : given.sliced(1))
                kept << more;
            break;
        default: break;
        }
        renumber(relation.op.nested, given.value(0));
        for (qsizetype index = 0; index < relation.keys.size(); ++index) {
            renumber(relation.keys[index], given[index]);
            if (relation.kind == RelationKind::Group)
                relation.op.schema[index + 1].fields = m_plan[relation.inputs[index]].op.schema;
        }
        relation.op.schema = picked(relation.op.schema, kept);
        m_kept[id] = kept;
    }

    LogicalPlan& m_plan;
    QList<RelationId> m_order;
    /// What its consumers read of each relation, and what it gives after pruning.
    QHash<RelationId, ColumnSet> m_wanted;
    QHash<RelationId, ColumnSet> m_kept;
    /// What each relation needs of each input.
    QHash<RelationId, QList<ColumnSet>> m_needs;
};

} // namespace

void pruneColumns(LogicalPlan& plan) {
    ColumnPruner(plan).run();
}

} // namespace pigscope::latin
