#include "core/latin/logical_plan.h"

#include "core/plan/builder.h"

namespace pigscope::latin {
namespace {

const QString scalarReader = "org.apache.pig.impl.builtin.ReadScalars";

} // namespace

namespace {

void addScalarStores(const Pipeline& expressions, QList<RelationId>& stores) {
    for (const Operator& op : expressions) {
        addScalarStores(op.inputs, stores);
        if (const std::optional<RelationId> store = scalarStoreOf(op))
            stores << *store;
        addScalarStores(op.nested, stores);
    }
}

} // namespace

Pipeline Relation::expressions() const {
    Pipeline all = op.nested;
    for (const Pipeline& key : keys)
        all << key;
    return all;
}

RelationId LogicalPlan::add(Relation relation) {
    relations.push_back(std::move(relation));
    return size() - 1;
}

QList<RelationId> LogicalPlan::needsOf(const Relation& relation) const {
    QList<RelationId> needs = relation.after + relation.inputs;
    addScalarStores(relation.op.nested, needs);
    for (const Pipeline& key : relation.keys)
        addScalarStores(key, needs);
    return needs;
}

QList<RelationId> LogicalPlan::inOrder() const {
    struct Visit {
        RelationId id;
        QList<RelationId> pending;
    };
    QList<RelationId> order;
    QList<bool> seen(size(), false);
    QList<Visit> path = {{-1, stores}};
    while (path.size() > 1 || !path.last().pending.isEmpty()) {
        if (path.last().pending.isEmpty())
            order << path.takeLast().id;
        else if (const RelationId next = path.last().pending.takeFirst(); !std::exchange(seen[next], true))
            path << Visit{next, needsOf((*this)[next])};
    }
    return order;
}

// The second argument names the Store until a compiler puts its file or its vertex there.
Operator scalarOperator(RelationId store, Operator column) {
    const ops::Project project = std::get<ops::Project>(column.kind);
    column.kind = ops::Call{{scalarReader}, false};
    column.inputs = {project.columns.isEmpty()
                         ? build::constant(project.names.first(), DataType::CharArray)
                         : build::constant(QString::number(project.columns.first()), DataType::Int),
                     build::constant(QString::number(store), DataType::Unknown)};
    return column;
}

std::optional<RelationId> scalarStoreOf(const Operator& op) {
    const auto* call = op.as<ops::Call>();
    // A script that calls the function by its name leaves `algebraic` unset.
    if (!call || !call->algebraic.has_value() || call->function.className != scalarReader)
        return std::nullopt;
    return op.inputs.last().as<ops::Constant>()->text.toLongLong();
}

void setScalarStore(Operator& op, RelationId store) {
    op.inputs.last().as<ops::Constant>()->text = QString::number(store);
}

Relation forEachOf(RelationId input, const Operator& like, const Pipeline& items, const Schema& schema) {
    return {.kind = RelationKind::ForEach,
            .op = {.kind = ops::ForEach{QList<bool>(items.size(), false)},
                   .alias = like.alias,
                   .type = DataType::Bag,
                   .nested = items,
                   .schema = schema,
                   .source = like.source},
            .inputs = {input},
            .widths = QList<qsizetype>(items.size(), 1),
            .implied = true};
}

} // namespace pigscope::latin
