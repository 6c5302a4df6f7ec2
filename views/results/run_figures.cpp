#include "views/results/run_figures.h"

#include "core/base/wording.h"

namespace pigscope {

Figures figuresOf(const Counters& counters, const Plan& plan) {
    const auto rows = [](qint64 count) { return quantityText(count) + (count == 1 ? " row" : " rows"); };
    Figures figures;
    for (const Stage* stage : plan.stages()) {
        if (const auto work = counters.stages.constFind(stage->id); work != counters.stages.cend()) {
            figures[{stage->id}] = counted(work->tasks, "task");
            figures[{stage->id, {}, stage->id}] = rows(work->rowsShuffled);
        }
        for (const Operator* op : operatorsOf(*stage)) {
            if (counters.operators.contains(op->id))
                figures[{stage->id, op->id}] = quantityText(counters.operators[op->id].rows);
        }
    }
    for (const auto& [ends, edge] : counters.edges.asKeyValueRange())
        figures[{ends.first, {}, ends.second}] = rows(edge.rows);
    return figures;
}

} // namespace pigscope
