#pragma once

#include "core/exec/values.h"
#include "core/values/codecs/row_codec.h"

#include <functional>

namespace pigscope::exec {

/// The rows of one output, which outlive their run.
struct KeptRows {
    /// It holds what was spilled, so it must go after the parts.
    std::shared_ptr<RunResources> resources;
    /// In the order of the part files.
    std::vector<Spool> parts;
    char delimiter = '\t';

    /// Gives the rows for as long as `visit` returns true.
    void forEach(const std::function<bool(Row)>& visit) const {
        for (const Spool& part : parts) {
            const Bag rows = viewOf(part);
            BagReader reader(rows);
            for (Row row; reader.next(row);) {
                if (!visit(row))
                    return;
            }
        }
    }
};

} // namespace pigscope::exec
