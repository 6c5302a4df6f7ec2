#include "core/latin/rewrites/rewrites.h"

#include "core/latin/binding/expressions.h"
#include "core/latin/source/script_limits.h"

#include <QHash>
#include <QSet>

namespace pigscope::latin {
namespace {

const QList<bool>& flattensOf(const Relation& forEach) {
    return forEach.op.as<ops::ForEach>()->flattens;
}

bool hasFlatten(const Relation& relation) {
    return relation.kind == RelationKind::ForEach && flattensOf(relation).contains(true);
}

/// Makes `lower` and its one input change places. The step that is now on top gets the columns of its new
/// input.
void swapWithInput(LogicalPlan& plan, RelationId lower) {
    const RelationId upper = plan[lower].inputs.first();
    std::swap(plan[lower], plan[upper]);
    plan[upper].inputs = std::exchange(plan[lower].inputs, {upper});
    plan[upper].op.schema = plan[plan[upper].inputs.first()].op.schema;
}

/// The keys over a ForEach's items instead of its columns. Nothing if one reads a flattened column.
std::optional<Pipeline> keysOverItems(Pipeline keys, const Relation& forEach) {
    QHash<int, int> items;
    qsizetype column = 0;
    for (qsizetype item = 0; item < forEach.widths.size(); column += forEach.widths[item++]) {
        if (!flattensOf(forEach)[item])
            items.insert(static_cast<int>(column), static_cast<int>(item));
    }
    const std::optional<QList<int>> read = columnsRead(keys);
    if (!read || !std::ranges::all_of(*read, [&](int each) { return items.contains(each); }))
        return std::nullopt;
    for (Operator& key : keys)
        editColumnReads(
            key, [&](Operator& op) { op.as<ops::Project>()->columns = {items.value(*plainColumn(op))}; });
    return keys;
}

bool canPutOffFlatten(const Relation& relation) {
    return hasFlatten(relation) && relation.width() > 0 && std::ranges::all_of(relation.op.nested, isPure);
}

void flattenAfterSort(LogicalPlan& plan, RelationId id) {
    Relation& sort = plan[id];
    const Relation& forEach = plan[sort.inputs.first()];
    if (!canPutOffFlatten(forEach) || !std::ranges::all_of(forEach.op.nested, [](const Operator& item) {
            return plainColumn(item).has_value();
        }))
        return;
    if (const std::optional<Pipeline> keys = keysOverItems(sort.op.nested, forEach)) {
        for (qsizetype part = 0; part < keys->size(); ++part)
            sort.op.nested[part] = forEach.op.nested[*plainColumn(keys->at(part))];
        swapWithInput(plan, id);
    }
}

void flattenAfterJoin(LogicalPlan& plan, RelationId id) {
    Relation join = plan[id];
    const auto flattens = [&](RelationId input) { return hasFlatten(plan[input]); };
    if (join.width() == 0 || std::ranges::count_if(join.inputs, flattens) != 1)
        return;
    const qsizetype index = std::ranges::find_if(join.inputs, flattens) - join.inputs.begin();
    Relation& forEach = plan[join.inputs[index]];
    const std::optional<Pipeline> keys = keysOverItems(join.keys.value(index), forEach);
    // On the side that an outer join pads, a row whose bag is empty must go before the join.
    if (!keys || !canPutOffFlatten(forEach) || !join.inner[index])
        return;
    if (join.kind == RelationKind::Join)
        join.keys[index] = *keys;

    qsizetype offset = 0;
    for (const RelationId input : join.inputs.first(index))
        offset += plan[input].width();
    const Schema flat = join.op.schema;
    Schema items;
    for (qsizetype item = 0, column = offset; item < forEach.widths.size(); column += forEach.widths[item++])
        items << (flattensOf(forEach)[item] ? fieldOf(forEach.op.nested[item]) : flat[column]);
    join.op.schema = flat.first(offset) + items + flat.sliced(offset + forEach.width());

    const RelationId moved = plan.add(join);
    Relation& after = plan[id] = forEachOf(moved, join.op, columnOperators(join.op.schema), flat);
    std::ranges::copy(flattensOf(forEach), after.op.as<ops::ForEach>()->flattens.begin() + offset);
    std::ranges::copy(forEach.widths, after.widths.begin() + offset);
    forEach.op.kind = ops::ForEach{QList<bool>(items.size(), false)};
    forEach.op.schema = items;
    forEach.widths.fill(1);
}

/// Each column of the first may be read once, or its expression would be computed twice.
bool canMerge(const Relation& first, const Relation& second) {
    constexpr qsizetype largestItem = 200;
    const auto isSmall = [](const Operator& item) {
        return operatorsOf(item, Reach::Everything).size() < largestItem;
    };
    const auto worksOnRows = [](const Operator* op) {
        return op->is<ops::Project>() && op->as<ops::Project>()->fromRelation;
    };
    if (first.kind != RelationKind::ForEach || first.pinned || hasFlatten(first) ||
        !std::ranges::all_of(first.op.nested, isSmall))
        return false;
    const std::optional<QList<int>> read = columnsRead(second.op.nested);
    return read && QSet<int>(read->begin(), read->end()).size() == read->size() &&
           std::ranges::none_of(operatorsOf(second.op.nested), worksOnRows);
}

void mergeLimitIntoSort(Operator& op) {
    const auto* limit = op.as<ops::Limit>();
    if (!limit || !limit->count || op.inputs.isEmpty() || !op.inputs.first().is<ops::Sort>())
        return;
    Operator sort = op.inputs.first();
    std::optional<qint64>& count = sort.as<ops::Sort>()->limit;
    count = std::min(*limit->count, count.value_or(*limit->count));
    op = sort;
}

/// One step up. It gives the limits that may go further.
QList<RelationId> pushLimit(LogicalPlan& plan, RelationId id) {
    Relation& limit = plan[id];
    const std::optional<qint64> count =
        limit.kind == RelationKind::Limit ? limit.op.as<ops::Limit>()->count : std::nullopt;
    if (!count)
        return {};
    const RelationId aboveId = limit.inputs.first();
    Relation& above = plan[aboveId];
    const auto tighten = [&](std::optional<qint64>& other) {
        other = std::min(*count, other.value_or(*count));
    };
    QList<RelationId> next;
    if (above.kind == RelationKind::ForEach && !hasFlatten(above)) {
        swapWithInput(plan, id);
        next << aboveId;
    } else if (above.kind == RelationKind::Order) {
        tighten(above.op.as<ops::Sort>()->limit);
        limit = Relation(above);
    } else if (above.kind == RelationKind::Limit && above.op.nested.isEmpty()) {
        tighten(above.op.as<ops::Limit>()->count);
        limit = Relation(above);
        next << id;
    } else if (above.kind == RelationKind::Split && plan[above.inputs.first()].kind == RelationKind::Order) {
        // The shared rows lose their order on the way, so this reader sorts them again.
        limit = Relation(plan[above.inputs.first()]);
        limit.inputs = {aboveId};
        tighten(limit.op.as<ops::Sort>()->limit);
    } else if ((above.kind == RelationKind::Union || above.kind == RelationKind::Cross) &&
               plan.size() < maxRelations * 4) {
        for (RelationId& input : above.inputs) {
            const Operator copy{
                .kind = limit.op.kind, .schema = plan[input].op.schema, .source = limit.op.source};
            next << (input = plan.add({RelationKind::Limit, copy, {input}}));
        }
    }
    return next;
}

} // namespace

void pushFlattensDown(LogicalPlan& plan) {
    for (const RelationId id : plan.inOrder()) {
        if (plan[id].kind == RelationKind::Order)
            flattenAfterSort(plan, id);
        else if (plan[id].kind == RelationKind::Join || plan[id].kind == RelationKind::Cross)
            flattenAfterJoin(plan, id);
    }
}

void mergeForEaches(LogicalPlan& plan) {
    for (const RelationId id : plan.inOrder()) {
        Relation& second = plan[id];
        if (second.kind != RelationKind::ForEach || !canMerge(plan[second.inputs.first()], second))
            continue;
        const Relation& first = plan[second.inputs.first()];
        for (Operator& item : second.op.nested)
            editColumnReads(item, [&](Operator& read) { read = first.op.nested[*plainColumn(read)]; });
        second.inputs = first.inputs;
    }
}

void pushLimitsUp(LogicalPlan& plan) {
    for (const RelationId id : plan.inOrder()) {
        if (plan[id].kind == RelationKind::ForEach)
            editOperators(plan[id].op.nested, Reach::Everything, mergeLimitIntoSort);
        for (QList<RelationId> pending = {id}; !pending.isEmpty();)
            pending << pushLimit(plan, pending.takeLast());
    }
}

void rewrite(LogicalPlan& plan, const QString& disabled) {
    const QList<std::pair<QString, void (*)(LogicalPlan&)>> rules = {
        {"PushUpFilter", pushFiltersUp},
        {"PushDownForEachFlatten", pushFlattensDown},
        {"ColumnMapKeyPrune", pruneColumns},
        {"MergeForEach", mergeForEaches},
        {"LimitOptimizer", pushLimitsUp}};
    const QStringList names = QString(disabled).remove(' ').split(',');
    for (const auto& [name, apply] : rules) {
        if (!names.contains(name, Qt::CaseInsensitive) && !names.contains("all", Qt::CaseInsensitive))
            apply(plan);
    }
}

} // namespace pigscope::latin
