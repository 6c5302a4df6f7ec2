#pragma once

#include "core/values/codecs/row_codec.h"

namespace pigscope::values {

/// Where one task puts the bags of more than one chunk that are inside a row which it keeps or sends on. The
/// row's record then only points at the bag, so no record need be as large as a hot key's rows.
/// Like all rows that wait between stages, they are in memory as far as that lasts.
class BagShelf {
public:
    BagShelf(RunResources& resources, SpillTally& spills) : m_resources(resources), m_spills(spills) {}

    /// A copy that lasts as long as the run, unless the bag is one already.
    const ShelvedBag& keep(const Bag& bag);

    const Spool& keepChanged(const Bag& bag, const std::function<Row(Row, Arena&)>& change);

    /// The size of the bags that a record points at, which the counters count as its own.
    [[nodiscard]] qint64 bytesBehind(Bytes record) const {
        return m_resources.hasShelvedBags() ? shelvedBytesIn(record) : 0;
    }

private:
    RunResources& m_resources;
    SpillTally& m_spills;
};

} // namespace pigscope::values
