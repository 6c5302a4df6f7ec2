#include "core/passes/logical/column_pruning/column_needs.h"

#include "core/latin/binding/expressions.h"

namespace pigscope {
namespace {

/// An item that flattens a bag decides how many rows there are, so it is needed even if its columns are not.
Pipeline neededItems(const Relation& forEach, const ColumnSet& wanted) {
    Pipeline items;
    for (qsizetype item = 0, column = 0; item < forEach.widths.size(); column += forEach.widths[item++]) {
        const Operator& value = forEach.op.nested[item];
        if (wanted[column] || (flattensOf(forEach)[item] && (isComplex(value.type) || isUntyped(value.type))))
            items << value;
    }
    return items;
}

/// Where an input's columns begin in the relation's own, if it hands them all on.
std::optional<qsizetype> handedOnAt(const Relation& relation, qsizetype offset) {
    switch (relation.kind) {
    case RelationKind::ForEach:
    case RelationKind::Group:
    case RelationKind::Distinct:
    case RelationKind::Stream:
    case RelationKind::Store: return std::nullopt;
    case RelationKind::Rank: return 1;
    case RelationKind::Join:
    case RelationKind::Cross: return offset;
    default: return 0;
    }
}

ColumnSet needsOfInput(const Relation& relation, const ColumnSet& wanted, qsizetype index, qsizetype offset,
                       qsizetype width) {
    const bool computes = relation.kind == RelationKind::ForEach;
    const std::optional<qsizetype> start = handedOnAt(relation, offset);
    ColumnSet needs =
        start ? wanted.sliced(*start, width)
              : ColumnSet(width, relation.kind == RelationKind::Group ? wanted[index + 1] : !computes);
    const std::optional<QList<int>> read = latin::columnsRead(
        computes ? neededItems(relation, wanted) : relation.keys.value(index, relation.op.nested));
    if (!read)
        return ColumnSet(width, true);
    for (const int column : *read)
        needs[column] = true;
    // Rows have to be there even if nothing is read from them.
    needs[0] = needs[0] || !needs.contains(true);
    return needs;
}

struct MapUse {
    bool whole = false;
    QSet<QString> keys;

    void add(const MapUse& other) {
        whole = whole || other.whole;
        keys += other.keys;
    }
};

void noteMapReads(const Operator& expression, QList<MapUse>& uses) {
    const auto* lookup = expression.as<ops::MapLookup>();
    const std::optional<int> map =
        lookup ? latin::plainColumn(underCasts(expression.inputs.first())) : std::nullopt;
    if (lookup && map) {
        uses[*map].keys << lookup->key.value_or(QString());
    } else if (!expression.inputs.isEmpty() && expression.nested.isEmpty()) {
        for (const Operator& input : expression.inputs)
            noteMapReads(input, uses);
    } else if (const std::optional<QList<int>> read = latin::columnsRead({expression})) {
        for (const int column : *read)
            uses[column].whole = true;
    } else {
        uses.fill({true});
    }
}

void passMapUsesUp(const Relation& relation, const QList<MapUse>& own, qsizetype index, qsizetype offset,
                   QList<MapUse>& uses) {
    if (relation.kind == RelationKind::ForEach) {
        for (qsizetype item = 0, column = 0; item < relation.widths.size(); column += relation.widths[item++]) {
            const std::optional<int> origin = latin::plainColumn(underCasts(relation.op.nested[item]));
            if (origin && !flattensOf(relation)[item])
                uses[*origin].add(own[column]);
            else
                noteMapReads(relation.op.nested[item], uses);
        }
        return;
    }
    // Pig does not follow a map through a union.
    const std::optional<qsizetype> start =
        relation.kind == RelationKind::Union ? std::nullopt : handedOnAt(relation, offset);
    for (qsizetype column = 0; column < uses.size(); ++column)
        uses[column].add(start ? own[*start + column] : MapUse{true});
    for (const Operator& expression : relation.keys.value(index, relation.op.nested))
        noteMapReads(expression, uses);
}

/// Visits each input of each relation, from the stores up, with where its columns begin in a join's.
void forEachInletUpwards(const LogicalPlan& plan, const QList<RelationId>& order,
                         const std::function<void(const Inlet&, RelationId, qsizetype)>& visit) {
    for (const RelationId id : QList<RelationId>(order.crbegin(), order.crend())) {
        qsizetype offset = 0;
        for (qsizetype index = 0; const RelationId input : plan[id].inputs) {
            visit({id, index++}, input, offset);
            offset += plan[input].width();
        }
    }
}

} // namespace

ColumnNeeds::ColumnNeeds(const LogicalPlan& plan, const QList<RelationId>& order) {
    for (const RelationId id : order)
        wanted[id].fill(plan[id].kind == RelationKind::Store, plan[id].width());
    forEachInletUpwards(plan, order, [&](const Inlet& inlet, RelationId input, qsizetype offset) {
        const ColumnSet needs = needsOfInput(plan[inlet.reader], wanted.value(inlet.reader), inlet.index,
                                             offset, plan[input].width());
        ColumnSet& all = wanted[input];
        std::ranges::transform(all, needs, all.begin(), std::logical_or());
        ofInputs[inlet.reader] << needs;
    });
}

QHash<RelationId, QList<QStringList>> mapKeysNeeded(const LogicalPlan& plan, const QList<RelationId>& order) {
    const auto looksUp = [&](RelationId id) {
        return !operatorsOfKind<ops::MapLookup>(plan[id].expressions()).isEmpty();
    };
    if (std::ranges::none_of(order, looksUp))
        return {};

    QHash<RelationId, QList<MapUse>> uses;
    for (const RelationId id : order)
        uses[id].resize(plan[id].width());
    forEachInletUpwards(plan, order, [&](const Inlet& inlet, RelationId input, qsizetype offset) {
        passMapUsesUp(plan[inlet.reader], uses.value(inlet.reader), inlet.index, offset, uses[input]);
    });

    QHash<RelationId, QList<QStringList>> needed;
    for (const RelationId id : order) {
        for (const MapUse& use : plan[id].kind == RelationKind::Load ? uses.value(id) : QList<MapUse>())
            needed[id].emplace_back(use.whole ? QStringList() : use.keys.values()).sort();
    }
    return needed;
}

} // namespace pigscope
