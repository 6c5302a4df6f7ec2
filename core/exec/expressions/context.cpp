#include "core/exec/expressions/context.h"

#include "core/base/wording.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

namespace pigscope::exec {

void Context::noteLost(const Operator& op, Value value, const QString& wantedType) {
    LostValues& lost = lostValues[&op];
    if (lost.count == 0)
        lost = {0, textOf(value), wantedType, position};
    ++lost.count;
}

void abortAt(const Operator& op, const QString& why) {
    abortRun(op.source, op.alias.isEmpty() ? phrase("cannot run %1: %2", op.id, why)
                                           : phrase("cannot run %1 (%2): %3", inQuotes(op.alias), op.id, why));
}

} // namespace pigscope::exec
