#pragma once

#include "core/exec/shuffle/record.h"
#include "core/functions/fold.h"

#include <array>
#include <functional>
#include <vector>

namespace pigscope::exec {

/// One for each partial result of a row, whose first field is its key. None for a DISTINCT.
using Folds = std::vector<functions::Fold>;

/// Stands before a sort that a combiner follows, and folds the rows of each key into one by their hash.
/// The combiner then gives just what it would have given for all of them, sums to the last bit included,
/// provided that the table is drained into the sort before any row goes past it.
class CombiningTable {
public:
    /// False if the row needs the combiner itself, or if keys repeat too seldom for the table to pay.
    /// The folds must last until it is drained.
    bool add(int partition, Bytes key, Row row, const Folds& folds);

    [[nodiscard]] size_t memory() const {
        return m_entries.size() + m_textBytes + m_keys * slotsOfKey * sizeof(Slot);
    }
    /// Gives a row for each key, with a null in place of that, and leaves the table empty.
    void drain(const std::function<void(int partition, Bytes key, Row row)>& take);

private:
    static constexpr uint32_t noEntry = ~uint32_t{0};
    static constexpr size_t slotsOfKey = 3;

    /// Its key and then the fields of its partial results lie right after it.
    struct Entry {
        const Folds* folds;
        int partition;
        uint32_t keySize;

        [[nodiscard]] Bytes key() const { return {reinterpret_cast<const char*>(this + 1), keySize}; }
        Value* fields();
    };
    struct Slot {
        uint32_t hash = 0;
        /// Where it begins.
        uint32_t entry = noEntry;
    };

    static Entry& entryIn(const Buffer& entries, size_t offset);
    /// Its fields are still to be written, and the buffer to be committed after them.
    static Entry& beginEntry(Buffer& entries, int partition, Bytes key, const Folds& folds);
    void foldWaitingRows();
    Entry& entryFor(const Entry& row, uint32_t hash);
    Slot& slotOf(Bytes key, uint32_t hash);
    void growSlots();

    Buffer m_entries;
    std::vector<Slot> m_slots = std::vector<Slot>(16);
    /// A few rows wait, so that their places in the table are fetched from memory side by side.
    Buffer m_waitingRows;
    std::array<Slot, 16> m_waiting;
    size_t m_waitingCount = 0;
    /// For the minima and maxima of text.
    Arena m_texts;
    size_t m_textBytes = 0;
    size_t m_keys = 0;
    size_t m_rows = 0;
    bool m_pays = true;
};

} // namespace pigscope::exec
