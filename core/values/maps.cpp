// The part of parsing.h that orders the entries of a map.

#include "core/values/parsing.h"
#include "core/values/value_text.h"

#include <bit>
#include <map>

namespace pigscope::values {
namespace {

uint32_t javaHash(Bytes key) {
    uint32_t hash = 0;
    for (const QChar unit : toQString(key))
        hash = 31 * hash + unit.unicode();
    return hash ^ hash >> 16;
}

} // namespace

Value makeMap(Row entries, Arena& arena, size_t capacity) {
    struct Entry {
        Value key;
        Value value;
        uint32_t hash = 0;
    };
    std::vector<Entry> distinct;
    std::map<Bytes, size_t> positions;
    for (size_t at = 0; at + 1 < entries.size(); at += 2) {
        const auto [position, isNew] = positions.emplace(entries[at].text(), distinct.size());
        if (isNew)
            distinct.push_back({entries[at], {}, javaHash(entries[at].text())});
        distinct[position->second].value = entries[at + 1];
    }
    size_t buckets = std::bit_ceil(capacity);
    while (distinct.size() * 4 > buckets * 3)
        buckets *= 2;
    std::ranges::stable_sort(distinct, {}, [&](const Entry& entry) { return entry.hash % buckets; });
    const std::span<Value> ordered = arena.array<Value>(2 * distinct.size());
    for (size_t entry = 0; entry < distinct.size(); ++entry) {
        ordered[2 * entry] = distinct[entry].key;
        ordered[2 * entry + 1] = distinct[entry].value;
    }
    return Value::map(ordered);
}

} // namespace pigscope::values
