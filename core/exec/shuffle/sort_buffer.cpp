#include "core/exec/shuffle/sort_buffer.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace pigscope::exec {

void SortBuffer::clear() {
    m_records.clear();
    for (std::vector<Entry>& entries : m_entries)
        entries.clear();
    m_count = 0;
}

[[gnu::always_inline]] inline Bytes SortBuffer::keyOf(const Entry& entry) const {
    const char* at = m_records.data() + entry.offset;
    takeLength(at);
    return takeSized(at);
}

/// A radix sort that skips the bytes in which all prefixes agree.
void SortBuffer::sortByPrefix(std::span<Entry> entries) {
    constexpr size_t fewEntries = 96;
    uint64_t differing = 0;
    for (const Entry& entry : entries)
        differing |= entry.prefix ^ entries.front().prefix;
    if (differing != 0 && entries.size() < fewEntries) {
        return std::sort(entries.begin(), entries.end(), [](const Entry& left, const Entry& right) {
            return left.prefix != right.prefix ? left.prefix < right.prefix : left.offset < right.offset;
        });
    }
    m_spare.resize(std::max(m_spare.size(), entries.size()));
    std::span<Entry> from = entries;
    std::span<Entry> to(m_spare.data(), entries.size());
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 0xff) == 0)
            continue;
        std::array<uint32_t, 256> starts{};
        for (const Entry& entry : from)
            ++starts[entry.prefix >> shift & 0xff];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), uint32_t{0});
        for (const Entry& entry : from)
            to[starts[entry.prefix >> shift & 0xff]++] = entry;
        std::swap(from, to);
    }
    if (from.data() != entries.data())
        std::ranges::copy(from, entries.begin());
}

SortBuffer::Sorted SortBuffer::sort(int partition) {
    /// Entries whose keys agree before `depth`, and whose prefixes hold the bytes from there on.
    struct Range {
        std::span<Entry> entries;
        size_t depth = 0;
    };
    std::vector<Entry>& all = m_entries[static_cast<size_t>(partition)];
    std::vector<Range> unsorted = {{all, 0}};
    while (!unsorted.empty()) {
        const auto [entries, depth] = unsorted.back();
        unsorted.pop_back();
        for (size_t at = 0; depth > 0 && at < entries.size(); ++at) {
            __builtin_prefetch(m_records.data() + entries[std::min(at + 24, entries.size() - 1)].offset +
                               depth);
            entries[at].prefix = prefixOf(keyOf(entries[at]).substr(depth));
        }
        sortByPrefix(entries);
        // No key is the start of another, so keys with one prefix either all go on or are all equal.
        for (size_t start = 0, end = 0; start < entries.size(); start = end) {
            while (end < entries.size() && entries[end].prefix == entries[start].prefix)
                ++end;
            if (end - start > 1 && entries[start].keySize > depth + 8)
                unsorted.push_back({entries.subspan(start, end - start), depth + 8});
        }
    }
    return {m_records.data(), all};
}

} // namespace pigscope::exec
