#include "core/advice/relation_facts.h"

#include "core/functions/catalogue.h"
#include "core/latin/binding/expressions.h"
#include "core/passes/logical/rewriting.h"
#include "core/plan/grouped_bags.h"

namespace pigscope::advice {
namespace {

bool hasLooseValues(const Field& field) {
    return QList{DataType::Float, DataType::Double, DataType::BigDecimal, DataType::DateTime}.contains(
               field.type) ||
           std::ranges::any_of(field.fields, hasLooseValues);
}

bool mayMultiplyRows(const Relation& forEach) {
    for (qsizetype item = 0; item < forEach.op.nested.size(); ++item) {
        const DataType type = forEach.op.nested[item].type;
        if (flattensOf(forEach).value(item) &&
            (type == DataType::Bag || type == DataType::Map || isUntyped(type)))
            return true;
    }
    return false;
}

/// `inputs` has the bounds of those that have one.
std::optional<qint64> boundOf(const Relation& relation, const QList<qint64>& inputs) {
    constexpr qint64 large = 1'000'000'000;
    const auto* limit = relation.op.as<ops::Limit>();
    if (limit && limit->count)
        return std::min(inputs.value(0, large), *limit->count);
    if (relation.kind == RelationKind::Group && hasOneKey(relation))
        return 1;
    if (inputs.isEmpty() || inputs.size() < relation.inputs.size() || relation.kind == RelationKind::Stream ||
        (relation.kind == RelationKind::ForEach && mayMultiplyRows(relation)))
        return std::nullopt;
    const bool multiplies = relation.kind == RelationKind::Join || relation.kind == RelationKind::Cross;
    qint64 bound = inputs.first();
    for (const qint64 other : inputs.sliced(1))
        bound = std::min(large,
                         multiplies ? bound * other + (relation.inner.contains(false) ? 1 : 0) : bound + other);
    return bound < large ? std::optional(bound) : std::nullopt;
}

/// Whether the operator is the grouped bag, or what a block has made of it.
bool traceBag(const Operator& op, BagArgument& argument) {
    if (op.inputs.isEmpty())
        return isGroupedBag(op);
    if (op.is<ops::Filter>())
        argument.isFiltered = true;
    else if (op.is<ops::ForEach>() && std::ranges::all_of(op.nested, &Operator::is<ops::Project>))
        argument.isPickedFirst = true;
    else if (op.is<ops::Distinct>() && !argument.distinct)
        argument.distinct = &op;
    else if (!op.is<ops::Project>())
        return false;
    return outerBagsIn(op).isEmpty() && traceBag(op.inputs.first(), argument);
}

bool collectAggregates(const Operator& op, QList<BagArgument>& found) {
    if (!readsGroupedBag(op))
        return true;
    if (const auto* call = op.as<ops::Call>(); call && op.inputs.size() == 1) {
        const bool folds =
            functions::isAlgebraic(call->function) == true || functions::builtinName(call->function) == "SIZE";
        if (BagArgument argument{&op}; traceBag(op.inputs.first(), argument)) {
            found << argument;
            return folds;
        }
    }
    return aboutOf(op.kind).role == ops::Role::Expression && !op.inputs.isEmpty() &&
           std::ranges::all_of(op.inputs,
                               [&](const Operator& input) { return collectAggregates(input, found); });
}

} // namespace

QHash<StatementKey, qint64> rowBounds(const Workload& workload) {
    QHash<StatementKey, qint64> bounds;
    for (const RelationId id : workload.inOrder()) {
        const Relation& relation = workload.written[id];
        QList<qint64> inputs;
        for (qsizetype index = 0; index < relation.inputs.size(); ++index) {
            if (const auto bound = bounds.constFind(StatementKey(workload.inputOf(relation, index)));
                bound != bounds.cend())
                inputs << *bound;
        }
        if (const std::optional<qint64> bound = boundOf(relation, inputs))
            bounds[StatementKey(relation)] = *bound;
    }
    return bounds;
}

bool equalsExactly(const Operator& keyPart) {
    return !hasLooseValues({.type = keyPart.type, .fields = keyPart.schema});
}

bool hasOneKey(const Relation& group) {
    return std::ranges::all_of(group.expressions(), &Operator::is<ops::Constant>);
}

bool anyUpstream(const Workload& workload, const Relation& relation,
                 const std::function<bool(const Relation&)>& holds,
                 const std::function<bool(const Relation&)>& endsSearch) {
    QSet<RelationId> seen;
    for (QList<const Relation*> open = {&relation}; !open.isEmpty();) {
        const Relation& next = *open.takeLast();
        if (holds(next))
            return true;
        for (const RelationId input : endsSearch&& endsSearch(next) ? QList<RelationId>() : next.inputs) {
            if (!seen.contains(input))
                open << &workload.written[input];
            seen << input;
        }
    }
    return false;
}

bool isKnownToBePure(const Operator& expression) {
    return latin::isPure(expression) &&
           std::ranges::all_of(operatorsOfKind<ops::Call>(expression, Reach::Everything),
                               [](const Operator* call) {
                                   return !functions::builtinName(call->as<ops::Call>()->function).isEmpty();
                               });
}

bool cannotFail(const Operator& expression) {
    static const QStringList harmless = {"COUNT", "COUNT_STAR", "SIZE", "IsEmpty",
                                         "LOWER", "UPPER",      "TRIM", "CONCAT"};
    static const QStringList folding = {"SUM", "AVG", "MIN", "MAX"};
    return std::ranges::all_of(operatorsOf(expression, Reach::Everything), [](const Operator* op) {
        if (const auto* binary = op->as<ops::Binary>())
            return binary->op != ops::BinaryOperator::Mod && binary->op != ops::BinaryOperator::Divide;
        const auto* call = op->as<ops::Call>();
        const QString name = call ? functions::builtinName(call->function) : QString();
        // Those fail on bytes that are no number.
        return !call || harmless.contains(name) ||
               (folding.contains(name) && !isUntyped(op->inputs.value(0).schema.value(0).type));
    });
}

std::optional<int> columnUnderCasts(const Operator& expression) {
    return latin::plainColumn(underCasts(expression));
}

QString columnText(const Schema& schema, int column) {
    const QString name = schema.value(column).name;
    return name.isEmpty() || std::ranges::count(schema, name, &Field::name) > 1 ? '$' + toText(column) : name;
}

std::optional<QList<RelationId>> bagReadersOf(const Workload& workload, const Relation& group) {
    QList<RelationId> readers = workload.readersOf(group);
    for (qsizetype next = 0; next < readers.size(); ++next) {
        const Relation& reader = workload.written[readers[next]];
        if (reader.kind == RelationKind::ForEach)
            continue;
        if (reader.kind != RelationKind::Filter && reader.kind != RelationKind::Order &&
            reader.kind != RelationKind::Limit)
            return std::nullopt;
        for (const RelationId later : workload.readersOf(reader)) {
            if (!readers.contains(later))
                readers << later;
        }
    }
    return readers;
}

std::optional<QList<BagArgument>> aggregatesOf(const Workload& workload, const QList<RelationId>& readers) {
    QList<BagArgument> found;
    for (const RelationId id : readers) {
        for (const Operator& expression : workload.written[id].op.nested) {
            if (!collectAggregates(expression, found))
                return std::nullopt;
        }
    }
    return found.isEmpty() ? std::nullopt : std::optional(found);
}

} // namespace pigscope::advice
