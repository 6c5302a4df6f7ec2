#pragma once

#include "core/exec/expressions/expression.h"
#include "core/values/codecs/row_codec.h"

namespace pigscope::exec {

/// Rows made of some fixed fields and one row from each of several bags, in every combination.
class Product {
public:
    void clear() { m_fixed.clear(), m_bagCount = 0, m_state = State::Fresh; }
    void add(Value field) { m_fixed.push_back(field); }
    void add(Row fields) { m_fixed.insert(m_fixed.end(), fields.begin(), fields.end()); }
    void addNulls(size_t count) { m_fixed.resize(m_fixed.size() + count); }
    /// The bag must last until the product is cleared.
    void add(const Bag& bag) {
        if (m_bagCount == m_bags.size())
            m_bags.emplace_back();
        Factor& factor = m_bags[m_bagCount++];
        factor.bag = &bag;
        factor.position = m_fixed.size();
    }

    /// The row is good until the next is asked for.
    bool next(Row& row);

private:
    struct Factor {
        const Bag* bag = nullptr;
        /// How many of the fixed fields come before it.
        size_t position = 0;
        BagReader reader;
        Row current;
    };
    enum class State { Fresh, Running, Done };

    bool start();
    bool advance();

    std::vector<Value> m_fixed;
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
    Row only(Row input) {
        for (size_t item = 0; item < m_row.size(); ++item)
            m_row[item] = m_items[item].expression->evaluate(input);
        return m_row;
    }

    void open(Row input);
    bool next(Row& row) { return m_product.next(row); }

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
