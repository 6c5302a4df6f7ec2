#include "core/functions/distinct_rows.h"

#include <algorithm>
#include <array>
#include <limits>

namespace pigscope::functions {

void forEachDistinctRow(Host& host, Row bags, const DistinctRowVisitor& visit) {
    int64_t place = 0;
    for (size_t bag = 0; bag < bags.size(); ++bag) {
        if (!bags[bag].is(Kind::Bag))
            continue;
        forEachRow(bags[bag].bag(), [&](Row row) {
            const std::array key = {Value::tuple(row), Value::int64(place++)};
            host.addToSort(Value::tuple(key), true,
                           std::array{key[0], Value::int64(static_cast<int64_t>(bag))});
        });
    }
    KeptRow current;
    bool hasCurrent = false;
    std::vector<int64_t> counts(bags.size());
    forEachRow(host.sortedRows(std::numeric_limits<int64_t>::max()).bag(), [&](Row sorted) {
        if (const Row row = sorted[0].fields(); !hasCurrent || compareRows(row, current.row()) != 0) {
            if (std::exchange(hasCurrent, true))
                visit(current.row(), counts);
            current.keep(row);
            std::ranges::fill(counts, 0);
        }
        ++counts[static_cast<size_t>(sorted[1].whole())];
    });
    if (hasCurrent)
        visit(current.row(), counts);
}

} // namespace pigscope::functions
