#include "core/formats/json/plan_json_writer.h"

#include "core/base/wording.h"
#include "core/describe/label.h"
#include "core/describe/spelling.h"
#include "core/formats/json/plan_json_keys.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace pigscope {
namespace {

template <typename IdType>
void putIds(QJsonObject& object, const char* key, const QList<IdType>& ids) {
    if (!ids.isEmpty())
        object[key] = QJsonArray::fromStringList(toTexts(ids));
}

template <typename IdType>
void putOrigin(QJsonObject& object, const SourceLocation& source, const Lineage<IdType>& lineage) {
    putIds(object, "origins", lineage.origins);
    if (source.line > 0)
        object["line"] = source.line;
    if (lineage.provenance != Provenance::Given)
        object["provenance"] = json::write(lineage.provenance);
}

/// A flat list that refers to inputs by id, so that a long chain does not nest.
QJsonArray pipelineJson(const Plan& plan, const Stage& stage, const Pipeline& pipeline) {
    const auto idsOf = [](const Pipeline& operators) {
        QList<OperatorId> ids;
        for (const Operator& op : operators)
            ids << op.id;
        return ids;
    };
    QJsonArray operators;
    for (const Operator* op : operatorsOf(pipeline, Reach::Everything)) {
        QJsonObject object = {
            {"id", op->id.text()}, {"text", spelling(*op)}, {"label", label(plan, stage, *op)}};
        putIds(object, "inputs", idsOf(op->inputs));
        putIds(object, "nested", idsOf(op->nested));
        putIds(object, "readsFrom", op->readsFrom);
        putIds(object, "writesTo", op->writesTo);
        putOrigin(object, op->source, op->lineage);
        json::writeDetails(object, *op);
        operators << object;
    }
    return operators;
}

void putCombiner(QJsonObject& object, const Plan& plan, const Stage& stage, const Combiner& combiner) {
    if (!combiner.plan.isEmpty())
        object["combine"] = pipelineJson(plan, stage, combiner.plan);
    if (combiner.distinct)
        object["distinctCombiner"] = true;
}

QJsonObject stageJson(const Plan& plan, const Stage& stage) {
    const bool isJob = stage.kind == StageKind::Job;
    QJsonObject object = {{"id", stage.id.text()}, {"kind", json::write(stage.kind)}};
    json::writeDetails(object, stage);
    putOrigin(object, stage.source, stage.lineage);
    if (isJob)
        object["map"] = pipelineJson(plan, stage, stage.map);
    else
        object["dag"] = stage.dag;
    if (!plan.context().batches.isEmpty())
        object["batch"] = stage.batch;
    putCombiner(object, plan, stage, stage.combiner);
    if (!stage.isGroup())
        object[isJob ? "reduce" : "plan"] = pipelineJson(plan, stage, stage.body);
    putIds(object, "predecessors", plan.predecessors(stage.id));
    if (stage.globalSort)
        object["globalSort"] = true;
    if (stage.sharedOutput)
        object["sharedOutput"] = stage.sharedOutput->text();
    if (const std::optional<ShuffleLayout> shuffle = streamingShuffleOf(stage))
        object["shuffle"] = shuffleJson(*shuffle);
    return object;
}

/// The file that the line numbers are of.
QString sourceNameOf(const Plan& plan) {
    for (const Stage* stage : plan.stages()) {
        if (stage->source.line > 0)
            return stage->source.file;
        for (const Operator* op : operatorsOf(*stage)) {
            if (op->source.line > 0)
                return op->source.file;
        }
    }
    return {};
}

} // namespace

QJsonObject shuffleJson(const ShuffleLayout& shuffle) {
    QJsonArray order;
    for (const int input : shuffle.sortOrder())
        order << input;
    return {{"key", QJsonArray{"key", "index"}},
            {"partitionBy", QJsonArray{"key"}},
            {"groupBy", QJsonArray{"key"}},
            {"indexOrder", order},
            {"streamedInput", shuffle.streamedInput}};
}

QJsonObject planJson(const Plan& plan) {
    QJsonArray stages;
    for (const Stage* stage : plan.stages())
        stages << stageJson(plan, *stage);
    QJsonArray edges;
    for (const Edge& edge : plan.edges()) {
        QJsonObject object = {{"from", edge.from.text()}, {"to", edge.to.text()}, {"kind", toText(edge.kind)}};
        putCombiner(object, plan, plan.stage(edge.from), edge.combiner);
        edges << object;
    }
    QJsonObject object = {{"format", json::planFormat},
                          {"version", json::planVersion},
                          {"engine", engineId(plan.engine())},
                          {"stages", stages},
                          {"edges", edges}};
    json::writeDetails(object, plan.context());
    if (!plan.context().physicalSection.isEmpty())
        object["physical"] = pipelineJson(plan, {}, plan.context().physicalSection);
    if (const QString source = sourceNameOf(plan); !source.isEmpty())
        object["source"] = source;
    return object;
}

QByteArray writePlanJson(const Plan& plan) {
    return QJsonDocument(planJson(plan)).toJson();
}

} // namespace pigscope
