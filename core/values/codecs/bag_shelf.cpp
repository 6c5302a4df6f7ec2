#include "core/values/codecs/bag_shelf.h"

namespace pigscope::values {

const ShelvedBag& BagShelf::keep(const Bag& bag) {
    const bool isWhole = bag.spool && bag.columns.empty() && bag.count == bag.spool->count();
    if (const ShelvedBag* shelved = isWhole ? m_resources.findShelved(*bag.spool) : nullptr)
        return *shelved;
    ShelvedBag copy{Spool(m_resources)};
    Buffer record;
    forEachRow(bag, [&](Row row) {
        record.clear();
        encodeRow(row, record, this);
        copy.rows.add(record.view());
        copy.bytes += bytesBehind(record.view());
    });
    copy.rows.close();
    copy.bytes += copy.rows.bytes();
    m_spills.note(copy.rows.spilledBytes());
    return m_resources.shelve(std::move(copy));
}

} // namespace pigscope::values
