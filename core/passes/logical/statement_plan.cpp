#include "core/passes/logical/statement_plan.h"

#include "core/base/wording.h"
#include "core/describe/expression_text.h"

namespace pigscope {
namespace {

using latin::LogicalPlan;
using latin::Relation;
using latin::RelationId;
using latin::RelationKind;

const QString boxPrefix = "statement-";

bool sharesBoxWithInput(const LogicalPlan& logical, RelationId id) {
    const Relation& relation = logical[id];
    if (!relation.implied)
        return false;
    const Relation& input = logical[relation.inputs.first()];
    return input.kind != RelationKind::Split && input.op.source == relation.op.source;
}

QString joinWords(const Relation& join) {
    if (join.kind != RelationKind::Join || !join.inner.contains(false))
        return keywordOf(join).front() + keywordOf(join).sliced(1).toLower();
    return join.inner.first() ? "Left join" : join.inner.last() ? "Right join" : "Full join";
}

/// The compiler takes these statements apart, so no operator stands for them.
QString keyedStatementText(const Relation& relation) {
    QStringList keys;
    for (const Pipeline& key : relation.keys) {
        const QString parts = nestedTexts({.nested = key}).join(", ");
        keys << (key.size() > 1 ? '(' + parts + ')' : parts);
    }
    keys.removeDuplicates();
    return joinWords(relation) + (keys.isEmpty() ? "" : " by " + keys.join(" = "));
}

Operator statementOperator(const Relation& relation, RelationId id) {
    Operator op = relation.op;
    op.id = rowOf(id);
    op.nested = relation.expressions();
    if (relation.kind == RelationKind::Distinct)
        op.kind = ops::Distinct{};
    else if (!relation.inner.isEmpty())
        op.kind = ops::Unknown{keyedStatementText(relation)};

    // Pruning renumbers the columns, which is no change to whoever reads them by name.
    editOperators(op.nested, Reach::Everything, [](Operator& part) {
        auto* project = part.as<ops::Project>();
        if (project && !project->names.isEmpty() && !project->names.contains(QString()))
            project->columns.clear();
    });
    return op;
}

} // namespace

Plan statementPlan(const LogicalPlan& logical, Engine engine) {
    Plan plan(engine);
    for (const RelationId id : logical.inOrder()) {
        const Relation& relation = logical[id];
        const StageId box = boxOf(logical, id);
        Operator op = statementOperator(relation, id);
        assignIds(op, plan.ids());
        if (sharesBoxWithInput(logical, id)) {
            plan.edit(box, [&](Stage& stage) {
                op.inputs = stage.body;
                stage.body = {op};
            });
        } else {
            plan.add({.id = box,
                      .kind = StageKind::Statement,
                      .alias = aliasOf(relation),
                      .body = {op},
                      .source = op.source});
        }
        for (const RelationId need : logical.needsOf(relation)) {
            const EdgeKind kind = logical[need].kind != RelationKind::Store ? EdgeKind::Unknown
                                  : logical[need].holdsScalar               ? EdgeKind::Broadcast
                                                                            : EdgeKind::File;
            if (const StageId from = boxOf(logical, need); from != box)
                plan.connect({from, box, kind});
        }
    }
    return plan;
}

StageId boxOf(const LogicalPlan& logical, RelationId id) {
    while (sharesBoxWithInput(logical, id))
        id = logical[id].inputs.first();
    return StageId(boxPrefix + QString::number(id + 1));
}

OperatorId rowOf(RelationId id) {
    return OperatorId("logical-" + QString::number(id + 1));
}

std::optional<RelationId> relationShownAs(const StageId& stage, const OperatorId& op) {
    if (!stage.text().startsWith(boxPrefix))
        return std::nullopt;
    return (op.isEmpty() ? stage.number() : op.number()) - 1;
}

QString keywordOf(const Relation& relation) {
    // In the order of RelationKind.
    constexpr std::array keywords = {"LOAD",  "STORE", "FILTER",   "FOREACH", "GROUP", "JOIN", "CROSS",
                                     "UNION", "SPLIT", "DISTINCT", "ORDER",   "LIMIT", "RANK", "STREAM"};
    if (relation.kind == RelationKind::Group && relation.inputs.size() > 1)
        return "COGROUP";
    if (relation.kind == RelationKind::Filter && relation.pinned)
        return "SPLIT branch";
    return keywords.at(static_cast<size_t>(relation.kind));
}

QString aliasOf(const Relation& relation) {
    // Those that Pig makes up begin with a digit.
    const QString& alias = relation.op.alias;
    return alias.isEmpty() || alias.front().isDigit() ? QString() : alias;
}

} // namespace pigscope
