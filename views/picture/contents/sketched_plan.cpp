#include "views/picture/contents/sketched_plan.h"

#include "core/base/wording.h"
#include "core/describe/stage_title.h"
#include "core/plan/file_links.h"
#include "core/plan/graph.h"

namespace pigscope {

SketchedPlan::SketchedPlan(OutlineContext shared, const QList<Remark>& marks)
    : context(std::move(shared)), edges(context.plan.edges()), duties(dutiesOf(context.plan)) {
    const Plan& plan = context.plan;
    if (plan.engine() == Engine::Tez)
        edges << fileLinks(plan);
    for (const Edge& edge : std::as_const(edges))
        edgesFrom[edge.from] << edge;
    for (const Stage* stage : plan.engine() == Engine::Tez ? QList<const Stage*>() : inDependencyOrder(plan)) {
        if (stage->kind == StageKind::Job && !stage->fetched)
            jobNumbers.insert(stage->id, jobNumbers.size() + 1);
    }
    for (const Remark& remark : marks)
        remarks[remark.spot.stage].prepend(remark);
}

QString SketchedPlan::title(const StageId& id) const {
    return titleOf(context.plan, context.plan.stage(id), duties[id]);
}

QStringList SketchedPlan::subtitleParts(const Stage& stage) const {
    if (stage.isGroup())
        return {"no task"};
    const Figures& figures = context.figures;
    QStringList grounds;
    if (figures.stages.contains(stage.id) && figures.basis != Figures::Basis::AllRows)
        grounds << (figures.basis == Figures::Basis::Sample ? "on a sample" : "made-up rows");
    if (figures.isStale)
        grounds << "run out of date";
    if (stage.kind == StageKind::Statement)
        return QStringList{phrase("line %1", stage.source.line)} + grounds;
    QStringList parts = {figures.costliest == stage.id ? figures.cost : QString(),
                         jobNumbers.contains(stage.id) ? phrase("job %1", jobNumbers[stage.id]) : QString(),
                         stage.lineage.provenance == Provenance::Inferred ? "inferred" : "",
                         context.plan.context().dags.size() > 1 ? phrase("DAG %1", stage.dag + 1) : QString(),
                         context.plan.context().batches.size() > 1 ? phrase("batch %1", stage.batch + 1)
                                                                   : QString(),
                         figures.stages.value(stage.id).tasks};
    parts.removeAll(QString());
    return parts + grounds;
}

Alert SketchedPlan::alertAt(const StageId& stage, const QList<OperatorId>& operators, QString& tip) const {
    Alert worst = Alert::None;
    for (const Remark& remark : remarks.value(stage)) {
        if (operators.contains(remark.spot.op)) {
            worst = std::max(worst, remark.alert);
            tip = tip.contains(remark.text) ? tip : (remark.text + "\n\n" + tip).trimmed();
        }
    }
    return worst;
}

} // namespace pigscope
