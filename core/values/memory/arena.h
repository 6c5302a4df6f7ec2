#pragma once

#include "core/values/value.h"

#include <memory>
#include <vector>

namespace pigscope::values {

/// Memory for the parts of values, taken and given back like a stack.
class Arena {
public:
    struct Mark {
        size_t blocks = 0;
        char* next = nullptr;
        char* limit = nullptr;
    };

    /// Word by word: reading two as one stalls if one of them was just written.
    [[nodiscard]] Mark mark() const { return {m_top.blocks, m_top.next, m_top.limit}; }
    void rewind(const Mark& mark) { m_top = {mark.blocks, mark.next, mark.limit}; }
    void clear() { m_top = {}; }

    /// Not initialized.
    template <typename T>
    [[gnu::always_inline]] std::span<T> array(size_t count) {
        const size_t bytes = (count * sizeof(T) + 7) & ~size_t{7};
        if (static_cast<size_t>(m_top.limit - m_top.next) < bytes) [[unlikely]]
            nextBlock(bytes);
        return {reinterpret_cast<T*>(std::exchange(m_top.next, m_top.next + bytes)), count};
    }

    Bytes copy(Bytes bytes) {
        char* start = array<char>(bytes.size()).data();
        putBytes(start, bytes);
        return {start, bytes.size()};
    }
    Row copy(Row row) {
        const std::span<Value> fields = array<Value>(row.size());
        std::uninitialized_copy(row.begin(), row.end(), fields.begin());
        return fields;
    }

    Value tuple(std::initializer_list<Value> fields) { return Value::tuple(copy(Row(fields))); }
    Value bag(const Bag& bag) { return Value::bag(new (array<Bag>(1).data()) Bag(bag)); }
    /// The tuples must outlive the bag.
    Value bagOf(Row tuples) { return bag({.count = static_cast<int64_t>(tuples.size()), .tuples = tuples}); }

private:
    void nextBlock(size_t bytes);

    std::vector<Buffer> m_blocks;
    Mark m_top;
};

} // namespace pigscope::values
