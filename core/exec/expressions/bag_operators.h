#pragma once

#include "core/exec/expressions/expression.h"
#include "core/exec/shuffle/merger.h"
#include "core/values/codecs/row_codec.h"

namespace pigscope::exec {

/// FILTER, ORDER, DISTINCT, LIMIT, FOREACH and CROSS inside a FOREACH block. Any other operator is refused.
ExpressionPtr compileBagOperator(const Operator& op, Context& context);

/// Sort directions in the form that `encodeKey` takes.
class Directions {
public:
    Directions() = default;
    explicit Directions(const QList<bool>& ascending) : m_ascending(ascending) {}
    [[nodiscard]] std::span<const bool> span() const {
        return {m_ascending.constData(), static_cast<size_t>(m_ascending.size())};
    }

private:
    QList<bool> m_ascending;
};

/// A bag that an expression makes anew for each row. It spills, and can sort its rows on the way in.
class BagBuilder {
public:
    explicit BagBuilder(Context& context)
        : m_context(context), m_rows(context.newBag()), m_sorter(context.resources, context.spills) {}

    void clear() { m_rows.clear(); }
    void add(Row row) { addRow(m_rows, row, m_context.shelf); }
    Value finish();

    void addToSort(Value key, std::span<const bool> ascending, Row row);
    enum class Ties { Keep, Drop };
    /// The bag of the rows that were added to the sort.
    Value finishSorted(Ties ties, qint64 limit = std::numeric_limits<qint64>::max());

private:
    Context& m_context;
    Spool m_rows;
    ExternalSorter m_sorter;
    Buffer m_key;
};

} // namespace pigscope::exec
