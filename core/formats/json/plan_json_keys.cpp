#include "core/formats/json/plan_json_keys.h"

#include "core/formats/text/operator_line.h"

namespace pigscope::json {

enum class Origin { Built, PlanText };

PIGSCOPE_ENUM_WORDS(Origin, "built", "plan-text");
PIGSCOPE_ENUM_WORDS(Parallelism::Kind, "unknown", "default", "requested");
PIGSCOPE_ENUM_WORDS(ops::JoinMethod, "replicated", "skewed", "merge", "merge-cogroup", "merge-sparse");
PIGSCOPE_ENUM_WORDS(ops::RankPhase, "counter", "stats", "rank");
PIGSCOPE_ENUM_WORDS(ops::SampleMethod, "reservoir", "poisson");
PIGSCOPE_ENUM_WORDS(ops::RearrangeMode, "local", "partition", "build-bloom", "bloom-filter");
PIGSCOPE_ENUM_WORDS(ops::Packager, "plain", "combiner", "join", "lite", "multi-query", "bloom");
PIGSCOPE_ENUM_WORDS(ops::ProjectForm, "columns", "star", "to-end");
PIGSCOPE_ENUM_WORDS(ops::BinaryOperator, "+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "matches",
                    "and", "or");
PIGSCOPE_ENUM_WORDS(ops::UnaryOperator, "not", "-", "is null");

template <>
struct Word<DataType> {
    static QString spell(DataType type) { return toText(type); }
    static std::optional<DataType> find(const QString& text) { return dataTypeNamed(text); }
};

PIGSCOPE_KEYS(Field, key("name", it.name), key("type", it.type), key("fields", it.fields));
PIGSCOPE_KEYS(FunctionSpec, key("class", it.className), key("arguments", it.arguments));
PIGSCOPE_KEYS(ShuffleLayout, key("inputCount", it.inputCount), key("streamedInput", it.streamedInput));
PIGSCOPE_KEYS(SortColumn, key("column", it.column), key("name", it.name), key("toEnd", it.toEnd),
              key("descending", it.descending));
PIGSCOPE_KEYS(Parallelism, key("kind", it.kind), key("tasks", it.tasks));
PIGSCOPE_KEYS(Batch, key("endedBy", it.endedBy), key("line", it.source.line), key("relocated", it.relocated));
PIGSCOPE_KEYS(Dag, key("name", it.name), key("successors", it.successors));

PIGSCOPE_KEYS(Operator, key("alias", it.alias), key("type", it.type), key("schema", it.schema));
PIGSCOPE_KEYS(Stage, key("alias", it.alias), key("parallelism", it.parallelism),
              key("secondarySort", it.secondarySort), key("partitioner", it.partitioner),
              key("quantileFile", it.quantileFile), key("nativeJob", it.nativeJob),
              key("shufflesUnion", it.shufflesUnion), key("sharesRows", it.sharesRows),
              key("fetched", it.fetched));
PIGSCOPE_KEYS(PlanContext, key("dags", it.dags), key("batches", it.batches), key("logical", it.logicalSection),
              key("forced", it.forcedCriteria), key("lastRewrite", it.lastRewrite),
              key("properties", it.properties), key("definitions", it.definitions));

namespace {

void listOperator(auto& key, auto& op) {
    Keys<Operator>::list(key, op);
    std::visit([&](auto& kind) { ops::listFields(key, kind); }, op.kind);
}

/// The release that saved an operator as unknown may be older than its kind.
void recognise(Operator& op) {
    if (const auto* unknown = op.as<ops::Unknown>()) {
        const Operator printed = explain::parseOperatorName(unknown->text);
        // Its alias was taken off when it was read, so this is part of its name.
        if (!printed.alias.isEmpty())
            return;
        op.type = op.type == DataType::Unknown ? printed.type : op.type;
        op.kind = explain::kindOfPigClass(unknown->text)
                      .value_or(printed.is<ops::Unknown>() ? op.kind : printed.kind);
    }
}

} // namespace

void writeDetails(QJsonObject& object, const Operator& op) {
    object["kind"] = toText(aboutOf(op.kind).id);
    const Writer writer{object};
    listOperator(writer, op);
}

void writeDetails(QJsonObject& object, const Stage& stage) {
    const Writer writer{object};
    Keys<Stage>::list(writer, stage);
}

void writeDetails(QJsonObject& object, const PlanContext& context) {
    const Writer writer{object};
    Keys<PlanContext>::list(writer, context);
    writer("origin", context.optimizedByPig ? Origin::PlanText : Origin::Built);
}

void readDetails(const Reader& object, Operator& op) {
    const auto name = object["kind"].required().as<QString>();
    const auto found = std::ranges::find(allOperatorKinds(), name.toStdString(),
                                         [](const OperatorKind& kind) { return aboutOf(kind).id; });
    if (found == allOperatorKinds().end())
        return object["kind"].refuse("cannot be " + inQuotes(oneLine(name)));
    op.kind = *found;
    listOperator(object, op);
    recognise(op);
}

void readDetails(const Reader& object, Stage& stage) {
    object.into(stage);
}

void readDetails(const Reader& object, PlanContext& context) {
    object.into(context);
    context.properties = propertiesToKeep(context.properties);
    context.optimizedByPig = object["origin"].as<Origin>() == Origin::PlanText;
}

} // namespace pigscope::json
