#pragma once

#include "core/functions/call.h"
#include "core/values/codecs/key_codec.h"

#include <functional>

namespace pigscope::functions {

/// Gets a row, and how often each of the bags has it.
using DistinctRowVisitor = std::function<void(Row row, std::span<const int64_t> counts)>;

/// Gives the first of each set of equal rows, in Pig's order, however large the bags are. It uses the host's
/// sort. A value that is no bag has no rows.
void forEachDistinctRow(Host& host, Row bags, const DistinctRowVisitor& visit);

inline int compareRows(Row left, Row right) {
    return compareValues(Value::tuple(left), Value::tuple(right));
}

} // namespace pigscope::functions
