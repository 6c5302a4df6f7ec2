#pragma once

#include "core/exec/operators/processor.h"
#include "core/exec/shuffle/groups.h"
#include "core/exec/tasks/trace_recorder.h"

namespace pigscope::exec {

/// The records of one key as a Package takes them, counting what it holds.
class GroupInput {
public:
    GroupInput(SortedRecords& records, const Shuffle& shuffle, const RunResources& resources,
               TraceRecorder::ReducerTap* tap = nullptr)
        : m_groups(records, shuffle.hasSecondaryPart),
          m_inputAt(shuffle.sortOrder.begin(), shuffle.sortOrder.end()), m_rowsByInput(m_inputAt.size()),
          m_bytesByInput(m_inputAt.size()), m_hasShelvedBags(resources.hasShelvedBags()), m_tap(tap) {}

    bool nextGroup() {
        std::ranges::fill(m_rowsByInput, 0);
        m_rows = 0;
        release();
        return m_groups.nextGroup();
    }
    [[nodiscard]] Bytes key() const { return m_groups.key(); }

    [[nodiscard]] Bytes firstValue() const { return m_groups.firstValue(); }

    /// Moves to the group's next record.
    [[gnu::always_inline]] bool next() {
        if (!m_groups.nextRecord())
            return false;
        m_input = m_inputAt[InputByte::position(m_groups.record().key)];
        ++m_rowsByInput[m_input];
        m_valueBytes = std::ssize(m_groups.record().value) +
                       (m_hasShelvedBags ? shelvedBytesIn(m_groups.record().value) : 0);
        m_bytesByInput[m_input] += std::ssize(m_groups.record().key) + m_valueBytes;
        ++m_rows;
        return true;
    }
    [[nodiscard]] size_t input() const { return m_input; }

    /// Counts all that was held as dropped.
    void release() { m_rowsHeld = m_bytesHeld = 0; }

    /// The record's value, which is kept until the group or the batch ends.
    Bytes hold() {
        note(ReducerEvent::Kind::Held, ++m_rowsHeld, m_bytesHeld += m_valueBytes);
        return m_groups.record().value;
    }
    /// The record's value, which is dropped before the next is read.
    [[gnu::always_inline]] Bytes stream() {
        note(ReducerEvent::Kind::Streamed, m_rowsHeld + 1, m_bytesHeld + m_valueBytes);
        return m_groups.record().value;
    }

    [[nodiscard]] qint64 rows() const { return m_rows; }
    [[nodiscard]] const std::vector<qint64>& rowsByInput() const { return m_rowsByInput; }
    /// Over all groups so far.
    [[nodiscard]] qint64 bytesOf(size_t input) const { return m_bytesByInput[input]; }
    [[nodiscard]] qint64 peakRows() const { return m_peakRows; }
    [[nodiscard]] qint64 peakBytes() const { return m_peakBytes; }

private:
    [[gnu::always_inline]] void note(ReducerEvent::Kind how, qint64 rows, qint64 bytes) {
        m_peakRows = std::max(m_peakRows, rows);
        m_peakBytes = std::max(m_peakBytes, bytes);
        if (m_tap) [[unlikely]]
            m_tap->took(m_groups.record(), how, rows);
    }

    Groups m_groups;
    std::vector<size_t> m_inputAt;
    size_t m_input = 0;
    qint64 m_valueBytes = 0;
    std::vector<qint64> m_rowsByInput;
    std::vector<qint64> m_bytesByInput;
    qint64 m_rows = 0;
    qint64 m_rowsHeld = 0;
    qint64 m_bytesHeld = 0;
    qint64 m_peakRows = 0;
    qint64 m_peakBytes = 0;
    bool m_hasShelvedBags;
    TraceRecorder::ReducerTap* m_tap;
};

/// What a Package makes of a key's records. It is fed once for each key and then pulled until it has no more.
class Packager {
public:
    virtual ~Packager() = default;
    virtual void attach(Value key, GroupInput& input) = 0;
    /// The row is good until the next is asked for.
    virtual bool next(Row& row) = 0;
};

/// The packager of the Package, or of one branch of a multi-query Package.
std::unique_ptr<Packager> makePackager(const Operator& package, const Shuffle& shuffle, int branch,
                                       Context& context, GroupState& group);

} // namespace pigscope::exec
