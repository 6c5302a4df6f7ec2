// The joins and groups that need no shuffle, because their files are already sorted or collected by key.

#include "core/compile/compiler.h"
#include "core/compile/operators.h"
#include "core/plan/merge_inputs.h"

namespace pigscope::compiler {

Draft Compiler::collectedGroup() {
    const Pipeline& key = m_current->keys.first();
    Draft rows = take(m_current->inputs.first());
    append(rows, {.kind = ops::CollectedGroup{rearrangeBy(key).as<ops::Rearrange>()->keyType},
                  .alias = m_current->op.alias,
                  .type = DataType::Tuple,
                  .nested = key,
                  .schema = m_current->op.schema});
    return rows;
}

/// Rows that any task can make for itself, from a file.
Draft Compiler::asFile(Draft rows) {
    const auto isFile = [](const Need& need) { return need.edge.kind == EdgeKind::File; };
    if (rootOf(rows.last).is<ops::Load>() && std::ranges::all_of(rows.needs, isFile))
        return rows;
    const Operator store = temporaryStore();
    const auto& file = std::get<ops::Store>(store.kind);
    Draft again = open({.kind = ops::Load{file.path, file.function}, .schema = rows.last.schema});
    append(rows, store);
    again.need(close(std::move(rows)), EdgeKind::File);
    return again;
}

/// One task sorts the first key of each split, so that the merge can start at the right one.
Draft Compiler::indexOf(const Draft& file, const Pipeline& key) {
    Operator load = rootOf(file.last);
    FunctionSpec& loader = load.as<ops::Load>()->function;
    loader = {indexingLoader, {loader.toString().replace('\'', "\\'")}};
    load.schema = {{"key", rearrangeBy(key).as<ops::Rearrange>()->keyType}, {"split", DataType::Int}};
    load.nested = key;
    if (m_current->method == ops::JoinMethod::MergeCogroup && m_plan.engine() == Engine::MapReduce)
        load.alias.clear();
    Draft index = open(load);
    index.last.nested << file.last;
    index.needs << file.needs;
    return gather(std::move(index));
}

/// A merge join has an index of its right input, and a merge cogroup of its first. An outer merge join is a
/// cogroup.
Draft Compiler::merge() {
    const Relation& relation = *m_current;
    QList<Draft> sides = takeInputs();
    Draft rows = inMap(sides.takeFirst());
    QList<Schema> schemas = {rows.last.schema};
    for (Draft& side : sides) {
        side = asFile(std::move(side));
        schemas << side.last.schema;
        rows.needs << side.needs;
    }
    Operator join{.kind = ops::Join{.method = relation.method.value(), .padding = 0},
                  .alias = relation.op.alias,
                  .type = DataType::Tuple,
                  .nested = relation.expressions()};
    const bool isCogroup = relation.method == ops::JoinMethod::MergeCogroup;
    if (isCogroup)
        sendTable(indexOf(rows, relation.keys.first()), std::nullopt, rows, join);
    else if (relation.shortcut != latin::Shortcut::OwnIndex)
        sendTable(indexOf(sides.first(), relation.keys.last()), std::nullopt, rows, join);
    append(rows, join);
    for (const Draft& side : std::as_const(sides))
        rows.last.nested << side.last;
    if (isCogroup && relation.kind == latin::RelationKind::Join) {
        rows.last.schema = packageFor(rearrangeBy(relation.keys.first()), schemas).schema;
        append(rows, flattenAll(rows.last.schema, relation, relation.op.alias));
    }
    rows.last.schema = relation.op.schema;
    return rows;
}

} // namespace pigscope::compiler
