#include "core/values/codecs/bag_shelf.h"

namespace pigscope::values {

const Spool& BagShelf::keep(const Bag& bag) {
    if (bag.spool && bag.columns.empty() && bag.count == bag.spool->count() &&
        m_resources.isShelved(*bag.spool))
        return *bag.spool;
    return keepChanged(bag, [](Row row, Arena&) { return row; });
}

const Spool& BagShelf::keepChanged(const Bag& bag, const std::function<Row(Row, Arena&)>& change) {
    Spool rows(m_resources);
    Arena arena;
    forEachRow(bag, [&](Row row) {
        arena.clear();
        addRow(rows, change(row, arena), this);
    });
    rows.close();
    m_spills.note(rows.spilledBytes());
    return m_resources.shelve(std::move(rows));
}

} // namespace pigscope::values
