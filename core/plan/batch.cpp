#include "core/plan/batch.h"

#include "core/base/wording.h"

namespace pigscope {

QString endOf(const Batch& batch) {
    return batch.endedBy.isEmpty() ? "the end of the script"
                                   : phrase("%1 on line %2", batch.endedBy, batch.source.line);
}

} // namespace pigscope
