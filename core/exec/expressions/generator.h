#pragma once

#include "core/exec/expressions/expression.h"
#include "core/values/codecs/row_codec.h"

#include <algorithm>

namespace pigscope::exec {

/// Rows made of some fixed fields and one row from each of several bags, in every combination.
class Product {
public:
    void clear() { m_fixedCount = m_bagCount = 0, m_state = State::Fresh; }
    [[gnu::always_inline]] void add(Value field) { *roomFor(1) = field; }
    [[gnu::always_inline]] void add(Row fields) {
        for (Value* to = roomFor(fields.size()); const Value field : fields)
            *to++ = field;
    }
    void addNulls(size_t count) { std::fill_n(roomFor(count), count, Value()); }
    /// The bag must last until the product is cleared.
    [[gnu::always_inline]] void add(const Bag& bag) {
        if (bag.count == 1 && !bag.tuples.empty() && bag.columns.empty())
            add(bag.tuples.front().fields());
        else
            addFactor(bag);
    }

    /// The row is good until the next is asked for.
    [[gnu::always_inline]] bool next(Row& row) {
        if (m_bagCount > 0)
            return nextCombination(row);
        row = {m_fixed.data(), m_fixedCount};
        return std::exchange(m_state, State::Done) == State::Fresh;
    }

private:
    struct Factor {
        const Bag* bag = nullptr;
        /// How many of the fixed fields come before it.
        size_t position = 0;
        BagReader reader;
        Row current;
    };
    enum class State { Fresh, Running, Done };

    [[gnu::always_inline]] Value* roomFor(size_t count) {
        if (m_fixedCount + count > m_fixed.size()) [[unlikely]]
            m_fixed.resize(m_fixedCount + count);
        return m_fixed.data() + std::exchange(m_fixedCount, m_fixedCount + count);
    }
    void addFactor(const Bag& bag);
    bool nextCombination(Row& row);
    bool start();
    bool advance();

    std::vector<Value> m_fixed;
    size_t m_fixedCount = 0;
    std::vector<Factor> m_bags;
    size_t m_bagCount = 0;
    State m_state = State::Done;
    std::vector<Value> m_row;
};

/// A ForEach as a pull operator: it is given a row, and then asked for the rows that come of it.
class Generator {
public:
    Generator(const Operator& forEach, Context& context);

    [[nodiscard]] bool flattens() const { return m_flattens; }
    /// The one row of a ForEach that flattens nothing.
    [[gnu::always_inline]] Row only(Row input) {
        const std::span<Value> row = m_row;
        for (Value* field = row.data(); const Item& item : m_items)
            *field++ = item.expression->evaluate(input);
        return row;
    }

    void open(Row input);
    [[gnu::always_inline]] bool next(Row& row) { return m_product.next(row); }

private:
    struct Item {
        ExpressionPtr expression;
        bool flatten = false;
        /// How many nulls a flattened null becomes.
        size_t width = 1;
    };

    void addFlattened(const Item& item, Value value);

    Arena& m_arena;
    std::vector<Item> m_items;
    bool m_flattens = false;
    std::vector<Value> m_row;
    Product m_product;
};

} // namespace pigscope::exec
