#include "core/passes/idle_filters.h"

#include "core/passes/pipeline.h"

namespace pigscope {

namespace {

bool isIdleFilter(const Operator* op) {
    const auto* condition =
        op->is<ops::Filter>() && op->inputs.size() == 1 ? op->nested.first().as<ops::Constant>() : nullptr;
    return condition && !condition->isNull && condition->text.compare("true", Qt::CaseInsensitive) == 0;
}

bool readsSharedRelation(const Plan& plan, const Stage& vertex) {
    return std::ranges::any_of(plan.predecessors(vertex.id), [&](const StageId& id) {
        return plan.stage(id).sharesRows && plan.edge(id, vertex.id).value().kind == EdgeKind::OneToOne;
    });
}

} // namespace

Plan withoutIdleFilters(Plan plan, const Pass& next) {
    const bool isTez = plan.engine() == Engine::Tez;
    if (plan.context().optimizedByPig ||
        stagePasses().indexOf(&next) < stagePasses().indexOf(isTez ? &combiner() : &multiQuery()))
        return plan;
    QList<StageId> hosts;
    for (const Stage* stage : plan.stages()) {
        if ((!isTez || readsSharedRelation(plan, *stage)) &&
            std::ranges::any_of(operatorsOf(*stage), isIdleFilter))
            hosts << stage->id;
    }
    for (const StageId& id : std::as_const(hosts)) {
        plan.edit(id, [](Stage& stage) {
            editOperators(stage, Reach::Rows, [](Operator& op) {
                if (isIdleFilter(&op))
                    op = Operator(op.inputs.first());
            });
        });
    }
    return plan;
}

} // namespace pigscope
