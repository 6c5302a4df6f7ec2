#include "core/compile/reader_turns.h"

namespace pigscope::compiler {

ReaderTurns readerTurns(const latin::LogicalPlan& logical) {
    struct Visit {
        latin::RelationId id;
        qsizetype input = 0;
    };
    ReaderTurns turns;
    QList<bool> seen(logical.size(), false);
    for (const latin::RelationId store : logical.inOrder()) {
        if (logical[store].kind != latin::RelationKind::Store)
            continue;
        for (QList<Visit> path = {{store}}; !path.isEmpty();) {
            const Visit visit = path.last();
            const QList<latin::RelationId>& inputs = logical[visit.id].inputs;
            if (visit.input == inputs.size()) {
                path.removeLast();
            } else if (const latin::RelationId input = inputs[visit.input]; !std::exchange(seen[input], true)) {
                path << Visit{input};
            } else {
                if (logical[input].kind == latin::RelationKind::Split)
                    turns.insert({visit.id, input}, static_cast<int>(turns.size()));
                ++path.last().input;
            }
        }
    }
    return turns;
}

} // namespace pigscope::compiler
