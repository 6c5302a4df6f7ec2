#pragma once

#include "core/exec/shuffle/record.h"

#include <span>
#include <vector>

namespace pigscope::exec {

/// Records in key order.
class SortedRecords {
public:
    virtual ~SortedRecords() = default;
    /// The record is good until the next is read.
    virtual bool next(Bytes& record) = 0;
};

/// Collects records in memory, and sorts those of each partition by the bytes of their keys.
/// Records with equal keys keep their order.
class SortBuffer {
    /// What is moved while sorting: eight bytes of the key, and where the record is.
    struct Entry {
        uint64_t prefix;
        uint32_t offset;
        uint32_t keySize;
    };

public:
    explicit SortBuffer(int partitions = 1) : m_entries(static_cast<size_t>(partitions)) {}

    /// `writeValue` appends the value to the buffer that it is given.
    template <typename WriteValue>
    [[gnu::always_inline]] void add(int partition, Bytes key, WriteValue writeValue) {
        m_entries[static_cast<size_t>(partition)].push_back(
            {prefixOf(key), static_cast<uint32_t>(m_records.size()), static_cast<uint32_t>(key.size())});
        appendSized(m_records, [&] {
            m_records.commit(putSized(m_records.room(key.size() + maxLengthBytes), key));
            writeValue(m_records);
        });
        ++m_count;
    }

    [[nodiscard]] bool empty() const { return m_count == 0; }
    [[nodiscard]] size_t memory() const { return m_records.size() + m_count * sizeof(Entry); }
    void clear();

    class Sorted final : public SortedRecords {
    public:
        Sorted(const char* records, std::span<const Entry> entries) : m_records(records), m_left(entries) {}

        [[nodiscard]] bool empty() const { return m_left.empty(); }
        [[gnu::always_inline]] bool next(Bytes& record) override {
            constexpr size_t ahead = 12;
            if (m_left.empty())
                return false;
            if (m_left.size() > ahead) {
                // Even a short record often lies across two cache lines.
                __builtin_prefetch(m_records + m_left[ahead].offset);
                __builtin_prefetch(m_records + m_left[ahead].offset + 48);
            }
            const char* at = m_records + m_left.front().offset;
            record = takeSized(at);
            m_left = m_left.subspan(1);
            return true;
        }

    private:
        const char* m_records;
        std::span<const Entry> m_left;
    };

    /// Once for each partition, until the buffer is cleared.
    Sorted sort(int partition);

private:
    void sortByPrefix(std::span<Entry> entries);
    [[nodiscard]] Bytes keyOf(const Entry& entry) const;

    Buffer m_records;
    std::vector<std::vector<Entry>> m_entries;
    std::vector<Entry> m_spare;
    size_t m_count = 0;
};

} // namespace pigscope::exec
