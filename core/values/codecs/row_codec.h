#pragma once

#include "core/values/memory/arena.h"
#include "core/values/memory/spool.h"

/// Rows as they are kept in bags, sent over edges and written to temporary files.
namespace pigscope::values {

class BagShelf;

/// As when Pig writes a row, a datetime keeps its offset, and forgets the rules of its zone.
/// Without a shelf, even the largest bag is inside the record.
void encodeRow(Row row, Buffer& out, BagShelf* shelf = nullptr);

/// The row points into the record and the arena. Bags are not decoded until they are read.
Row decodeRow(Bytes record, Arena& arena);

/// Moves past one encoded value.
void skipValue(const char*& at);
/// The size of the shelved bags that a record points at.
qint64 shelvedBytesIn(Bytes record);

/// A copy that needs nothing but the arena.
Value deepCopy(Value value, Arena& arena);

/// One row that outlasts the place that it came from.
class KeptRow {
public:
    /// The row may point into the one that is kept now.
    void keep(Row row);
    /// Empty at first.
    [[nodiscard]] Row row() const { return m_row; }

private:
    Buffer m_record;
    Buffer m_spare;
    Arena m_arena;
    Row m_row;
};

inline void addRow(Spool& spool, Row row, BagShelf* shelf = nullptr) {
    spool.write([&](Buffer& out) { encodeRow(row, out, shelf); });
}

inline Bag viewOf(const Spool& spool) {
    if (const std::optional<Bytes> records = spool.contiguous())
        return {.count = spool.count(), .records = *records};
    return {.count = spool.count(), .spool = &spool};
}

/// A row is good until the next is read.
class BagReader {
public:
    BagReader() = default;
    explicit BagReader(const Bag& bag) { open(bag); }

    void open(const Bag& bag) {
        m_bag = &bag;
        m_position = 0;
        if (bag.spool)
            m_records.open(*bag.spool);
        else
            m_records.open(bag.records);
    }

    bool next(Row& row) {
        if (m_position == m_bag->count)
            return false;
        if (m_bag->tuples.empty())
            row = decodeNext();
        else
            row = m_bag->tuples[static_cast<size_t>(m_position)].fields();
        ++m_position;
        if (m_bag->columns.size() == 1 && static_cast<size_t>(m_bag->columns[0]) < row.size())
            row = row.subspan(static_cast<size_t>(m_bag->columns[0]), 1);
        else if (!m_bag->columns.empty())
            row = shownColumns(row);
        return true;
    }

private:
    Row decodeNext();
    Row shownColumns(Row row);

    const Bag* m_bag = nullptr;
    int64_t m_position = 0;
    Spool::Reader m_records;
    Arena m_arena;
    Arena::Mark m_bottom;
    std::vector<Value> m_shown;
};

template <typename Visit>
void forEachRow(const Bag& bag, Visit visit) {
    BagReader reader(bag);
    for (Row row; reader.next(row);)
        visit(row);
}

} // namespace pigscope::values
