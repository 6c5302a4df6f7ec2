// FLATTEN multiplies rows. Where the join or the sort after it does not need the flattened columns, the rule
// shuffles the bags whole and flattens afterwards.

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/latin/binding/expressions.h"
#include "core/passes/logical/logical_pass.h"
#include "core/passes/logical/rewriting.h"
#include "core/passes/pipeline.h"
#include "core/passes/rule.h"

namespace pigscope {
namespace {

/// A ForEach that flattens, and the ORDER, JOIN or CROSS that reads it.
struct EarlyFlatten {
    const Rewriting& script;
    RelationId id;
    Inlet outlet;

    [[nodiscard]] const Relation& forEach() const { return script[id]; }
    [[nodiscard]] const Relation& next() const { return script[outlet.reader]; }
    [[nodiscard]] bool sorts() const { return next().kind == RelationKind::Order; }
    [[nodiscard]] QString nextName() const { return script.name(outlet.reader); }
    [[nodiscard]] QList<Evidence> both() const { return {script.at(id), script.at(outlet.reader)}; }

    /// The next step's keys over the ForEach's items in place of its columns. Nothing if one is flattened.
    [[nodiscard]] std::optional<Pipeline> keysOverItems() const {
        QHash<int, int> items;
        qsizetype column = 0;
        for (qsizetype item = 0; item < forEach().widths.size(); column += forEach().widths[item++]) {
            if (!flattensOf(forEach())[item])
                items.insert(static_cast<int>(column), static_cast<int>(item));
        }
        Pipeline keys = sorts() ? next().op.nested : next().keys.value(outlet.index);
        const std::optional<QList<int>> read = latin::columnsRead(keys);
        if (!read || !std::ranges::all_of(*read, [&](int each) { return items.contains(each); }))
            return std::nullopt;
        for (Operator& key : keys) {
            latin::editColumnReads(key, [&](Operator& op) {
                int& place = op.as<ops::Project>()->columns.first();
                place = items.value(place);
            });
        }
        return keys;
    }
};

Finding flattenedSchemaKnown(const EarlyFlatten& it) {
    if (it.next().width() > 0)
        return holds(phrase("The columns of %1 are known.", it.nextName()), {it.script.at(it.outlet.reader)});
    return fails(phrase("The columns of %1 are not known.", it.nextName()), "Name the fields with AS.",
                 it.both());
}

Finding repeatableItems(const EarlyFlatten& it) {
    if (const Operator* call = unrepeatableCall(it.forEach().op.nested))
        return fails(phrase("%1 gives another value each time.", expressionText(*call)),
                     "Compute it in a FOREACH of its own, before the one that flattens.",
                     {it.script.at(it.id)});
    return holds("Each item gives the same value for the same row.", {it.script.at(it.id)});
}

Finding keysNotFlattened(const EarlyFlatten& it) {
    if (it.next().kind == RelationKind::Cross || it.forEach().width() == 0)
        return doesNotApply("There is no key to follow.");
    if (it.keysOverItems())
        return holds(phrase("The key of %1 reads no flattened column.", it.nextName()), it.both());
    return fails(phrase("The key of %1 reads a column that FLATTEN gives.", it.nextName()),
                 "Nothing to fix: the key is not there before the FLATTEN.", it.both());
}

Finding plainColumnsBeforeSort(const EarlyFlatten& it) {
    if (!it.sorts())
        return doesNotApply("The next step is not an ORDER.");
    for (const Operator& item : it.forEach().op.nested) {
        if (!latin::plainColumn(item))
            return fails(phrase("The FOREACH computes %1, and Pig moves only plain columns below a sort.",
                                oneLine(expressionText(item))),
                         "Compute it in a FOREACH of its own, before the one that flattens.", it.both());
    }
    return holds("The FOREACH only picks and flattens columns.", {it.script.at(it.id)});
}

Finding onlyFlatteningInput(const EarlyFlatten& it) {
    if (it.sorts())
        return doesNotApply("An ORDER has one input.");
    for (const RelationId other : it.next().inputs) {
        if (other != it.id && hasFlatten(it.script[other]))
            return fails(
                asSentence(phrase("%1 flattens too, and Pig then moves neither.", it.script.name(other))),
                "Flatten after the join yourself.", {it.script.at(it.id), it.script.at(other)});
    }
    return holds(phrase("No other input of %1 flattens.", it.nextName()), it.both());
}

Finding flattenOnKeptSide(const EarlyFlatten& it) {
    if (!it.next().inner.contains(false))
        return doesNotApply("The next step is not an outer join.");
    if (it.next().inner[it.outlet.index])
        return holds(phrase("This is the side that %1 never pads.", it.nextName()), it.both());
    return fails(
        phrase("This is a side that %1 pads, so a row with an empty bag must go before it.", it.nextName()),
        "Nothing to fix: flattened later, such a row would take its match with it.", it.both());
}

const Checks<EarlyFlatten>& flattenChecks() {
    static const Checks<EarlyFlatten> checks = {
        {{"flattened-schema-known", "The columns are known", "The later FOREACH has to name each of them."},
         flattenedSchemaKnown},
        {{"repeatable-items", "No item draws at random", "It would be drawn for a bag, and not for each row."},
         repeatableItems},
        {{"keys-not-flattened", "The key reads no flattened column", "The key would still be inside its bag."},
         keysNotFlattened},
        {{"plain-columns-before-sort", "Before an ORDER, only plain columns",
          "The whole FOREACH moves, so the sort's keys must be in its input."},
         plainColumnsBeforeSort},
        {{"only-flattening-input", "No other input flattens", "Pig puts off one FLATTEN for each join."},
         onlyFlatteningInput},
        {{"flatten-on-kept-side", "Not on a padded side of an outer join",
          "An empty bag would drop a row that the join has to keep."},
         flattenOnKeptSide},
    };
    return checks;
}

/// These two give the ForEach that flattens now.
RelationId flattenAfterSort(Rewriting& script, const EarlyFlatten& it) {
    const Relation forEach = it.forEach();
    Pipeline keys = it.keysOverItems().value_or(Pipeline());
    for (Operator& key : keys)
        key = forEach.op.nested[key.as<ops::Project>()->columns.first()];
    Relation& sort = script.edit(it.outlet.reader);
    sort.op.nested = keys;
    sort.op.schema = script[forEach.inputs.first()].op.schema;
    script.takeOut(it.id);
    return script.insert(forEach, script.outlet(it.outlet.reader));
}

RelationId flattenAfterJoin(Rewriting& script, const EarlyFlatten& it) {
    Relation& join = script.edit(it.outlet.reader);
    Relation& forEach = script.edit(it.id);
    if (join.kind == RelationKind::Join)
        join.keys[it.outlet.index] = it.keysOverItems().value_or(Pipeline());

    qsizetype offset = 0;
    for (const RelationId input : join.inputs.first(it.outlet.index))
        offset += script[input].width();
    const Schema flat = join.op.schema;
    Schema items;
    for (qsizetype item = 0, column = 0; item < forEach.widths.size(); column += forEach.widths[item++]) {
        const Operator& value = forEach.op.nested[item];
        const QString ownName = value.is<ops::Project>() ? value.as<ops::Project>()->names.value(0) : QString();
        const bool flattens = flattensOf(forEach)[item];
        items << (flattens ? latin::fieldOf(value, ownName) : forEach.op.schema[column]);
        // The AS of a flattened item goes with the FLATTEN.
        if (flattens && !forEach.declared.isEmpty())
            forEach.declared[item] = false;
    }
    Schema joined = items;
    for (qsizetype item = 0, column = offset; item < joined.size(); column += forEach.widths[item++])
        joined[item].name = flattensOf(forEach)[item] ? joined[item].name : flat[column].name;
    join.op.schema = flat.first(offset) + joined + flat.sliced(offset + forEach.width());

    Relation after = latin::forEachOf(it.outlet.reader, join.op, latin::columnOperators(join.op.schema), flat);
    std::ranges::copy(flattensOf(forEach), after.op.as<ops::ForEach>()->flattens.begin() + offset);
    std::ranges::copy(forEach.widths, after.widths.begin() + offset);
    forEach.op.kind = ops::ForEach{QList<bool>(items.size(), false)};
    forEach.op.schema = items;
    forEach.widths.fill(1);
    return script.insert(after, script.outlet(it.outlet.reader));
}

class FlattenPushdown final : public LogicalPass {
public:
    FlattenPushdown()
        : LogicalPass("flatten-pushdown", "Flatten later",
                      "Flattens after a join or a sort, so that fewer rows are shuffled.",
                      {PigRule::PushDownForEachFlatten}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(flattenChecks()); }

    void rewrite(Rewriting& script) const override {
        for (QList<RelationId> pending = script.forEachesUpwards(); !pending.isEmpty();) {
            const RelationId id = pending.takeFirst();
            const EarlyFlatten it{script, id, script.outlet(id)};
            const RelationKind next = it.next().kind;
            if (!hasFlatten(it.forEach()) ||
                !(it.sorts() || next == RelationKind::Join || next == RelationKind::Cross))
                continue;
            Decision decision = script.judge(id, evaluate(flattenChecks(), it));
            decision.headline = phrase(decision.rewrites() ? "The FLATTEN of %1 moves below %2"
                                                           : "The FLATTEN of %1 stays above %2",
                                       inQuotes(decision.subject), it.nextName());
            if (decision.rewrites())
                pending << (it.sorts() ? flattenAfterSort(script, it) : flattenAfterJoin(script, it));
            script.record(decision);
        }
    }
};

} // namespace

const LogicalPass& flattenPushdown() {
    static const FlattenPushdown pass;
    return pass;
}

} // namespace pigscope
