#include "core/plan/builder.h"

#include "core/base/wording.h"
#include "core/functions/catalogue.h"
#include "core/plan/file_links.h"
#include "core/plan/shape.h"
#include "core/plan/verifier.h"

namespace pigscope::build {

Operator column(int index, DataType type) {
    return {.kind = ops::Project{{index}}, .type = type};
}

Operator columnOf(Operator outer, int index, DataType type) {
    return {.kind = ops::Project{{index}}, .type = type, .inputs = {std::move(outer)}};
}

Operator bag(int index) {
    return column(index, DataType::Bag);
}

Operator star() {
    return {.kind = ops::Project{.form = ops::ProjectForm::Star}, .type = DataType::Tuple};
}

Operator constant(const QString& text, DataType type) {
    return {.kind = ops::Constant{text}, .type = type};
}

Operator call(const QString& className, DataType type, Pipeline arguments) {
    return {.kind = ops::Call{{className}, functions::isAlgebraic({className})},
            .type = type,
            .inputs = std::move(arguments)};
}

Operator binary(ops::BinaryOperator op, DataType type, Operator left, Operator right) {
    return {.kind = ops::Binary{op}, .type = type, .inputs = {std::move(left), std::move(right)}};
}

Item flatten(Operator expression) {
    return {std::move(expression), true};
}

Flow Flow::then(Operator op) const {
    op.inputs = m_leaves;
    return Flow({std::move(op)});
}

Flow Flow::as(const QString& alias) const {
    Flow named = *this;
    for (Operator& leaf : named.m_leaves)
        leaf.alias = alias;
    return named;
}

Flow Flow::to(const QString& vertex) const {
    Flow sent = *this;
    for (Operator& leaf : sent.m_leaves)
        leaf.writesTo << StageId(vertex);
    return sent;
}

Flow Flow::filter(Operator condition) const {
    return then({.kind = ops::Filter{}, .type = DataType::Bag, .nested = {std::move(condition)}});
}

Flow Flow::forEach(const QList<Item>& items) const {
    ops::ForEach kind;
    Pipeline expressions;
    for (const Item& item : items) {
        kind.flattens << item.flatten;
        expressions << item.expression;
    }
    return then({.kind = kind, .type = DataType::Bag, .nested = expressions});
}

Flow Flow::limit(qint64 count) const {
    return then({.kind = ops::Limit{count}});
}

Flow Flow::split(const QList<Flow>& branches) const {
    Operator split{.kind = ops::Split{}};
    for (const Flow& branch : branches)
        split.nested << branch.m_leaves;
    return then(split);
}

Flow Flow::rearrange(Operator key, int index) const {
    const ops::Rearrange kind{.keyType = key.type, .index = index};
    return then({.kind = kind, .type = DataType::Tuple, .nested = {std::move(key)}});
}

Flow Flow::replicatedJoin(const QString& table) const {
    return then({.kind = ops::Join{.padding = 0}, .type = DataType::Tuple, .readsFrom = {StageId(table)}});
}

Flow Flow::sendTo(const QString& vertex) const {
    return then({.kind = ops::ValueOutput{}}).to(vertex);
}

Flow Flow::store(const QString& path, const QString& function) const {
    return then({.kind = ops::Store{path, FunctionSpec::parse(function)}});
}

Flow load(const QString& path, const QString& function) {
    return Flow().then({.kind = ops::Load{path, FunctionSpec::parse(function)}});
}

Flow package(DataType keyType, ops::Packager packager) {
    return Flow().then({.kind = ops::Package{keyType, packager, QList<bool>()}, .type = DataType::Tuple});
}

Flow merge(const QList<Flow>& inputs) {
    Pipeline leaves;
    for (const Flow& input : inputs)
        leaves << input.pipeline();
    return Flow(leaves).then({.kind = ops::Union{}, .type = DataType::Tuple});
}

Flow readFrom(const QString& vertex) {
    return Flow().then({.kind = ops::ValueInput{}, .readsFrom = {StageId(vertex)}});
}

Flow unionOf(const QStringList& members) {
    Operator input{.kind = ops::UnionInput{}};
    for (const QString& member : members)
        input.readsFrom << StageId(member);
    return Flow().then(input);
}

Stage& PlanBuilder::job(const QString& name, const Flow& map, const Flow& reduce) {
    Stage& job = vertex(name, reduce);
    job.kind = StageKind::Job;
    job.map = map.pipeline();
    return job;
}

Stage& PlanBuilder::vertex(const QString& name, const Flow& body) {
    return m_stages.emplace_back(
        Stage{.id = StageId(name), .body = body.pipeline(), .parallelism = {Parallelism::Kind::Default}});
}

void PlanBuilder::connect(Edge edge) {
    m_edges << std::move(edge);
}

Result<Plan> PlanBuilder::build() const {
    Plan plan(m_engine);
    QList<Edge> edges;
    for (const Stage& stage : m_stages)
        plan.ids().skipPast(stage.id);
    for (const Stage& stage : m_stages) {
        if (plan.find(stage.id))
            return failure({}, phrase("two stages are named %1", stage.id));
        plan.add(stage);
        for (const Operator* op : operatorsOf(stage.body)) {
            for (const StageId& target : op->writesTo)
                edges << Edge{stage.id, target,
                              op->is<ops::Rearrange>() ? EdgeKind::ScatterGather : EdgeKind::Unknown};
        }
    }
    for (Edge edge : edges + fileLinks(plan) + m_edges) {
        if (!plan.find(edge.from) || !plan.find(edge.to))
            return failure(
                {}, phrase("the edge from %1 to %2 names a stage that is not there", edge.from, edge.to));
        for (Operator& leaf : edge.combiner.plan)
            assignIds(leaf, plan.ids());
        plan.connect(edge);
    }
    if (const QList<Fault> faults = verify(plan); !faults.isEmpty())
        return tl::make_unexpected(faults.first().diagnostic);
    return checkShape(plan).map([&] { return plan; });
}

} // namespace pigscope::build
