#pragma once

#include "core/exec/shuffle/sort_buffer.h"

namespace pigscope::exec {

/// Sorted records, one group at a time, as a reducer gets them.
class Groups {
public:
    explicit Groups(SortedRecords& records, bool hasSecondaryPart = false)
        : m_records(records), m_hasSecondaryPart(hasSecondaryPart) {
        fetch();
    }

    /// Skips what is left of this group.
    bool nextGroup() {
        while (nextRecord()) {
        }
        if (!m_hasPending)
            return false;
        m_key.clear();
        m_key.append(pendingKey());
        m_pendingInGroup = true;
        return true;
    }

    /// The key of the group's first record, without any secondary key.
    [[nodiscard]] Bytes key() const { return m_key.view(); }

    /// Before the group's first record is read.
    [[nodiscard]] Bytes firstValue() const { return m_pending.value; }

    /// After `nextRecord` has found one.
    [[nodiscard]] const ShuffleRecord& record() const { return m_pending; }

    [[gnu::always_inline]] bool nextRecord() {
        if (std::exchange(m_pendingWasGiven, false)) {
            fetch();
            m_pendingInGroup = m_hasPending && sameGroup(key(), pendingKey());
        }
        return m_pendingWasGiven = m_pendingInGroup;
    }

private:
    [[nodiscard]] Bytes pendingKey() const {
        return m_hasSecondaryPart ? SecondaryPart::cutOff(m_pending.key) : m_pending.key;
    }

    [[gnu::always_inline]] void fetch() {
        Bytes record;
        m_hasPending = m_records.next(record);
        if (m_hasPending)
            m_pending = ShuffleRecord::parse(record);
    }

    SortedRecords& m_records;
    bool m_hasSecondaryPart;
    Buffer m_key;
    ShuffleRecord m_pending;
    bool m_hasPending = false;
    bool m_pendingInGroup = false;
    bool m_pendingWasGiven = false;
};

} // namespace pigscope::exec
