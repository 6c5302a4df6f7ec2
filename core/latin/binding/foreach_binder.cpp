// The part of ExpressionBinder that reads a FOREACH: its block, and the columns that GENERATE gives.

#include "core/base/wording.h"
#include "core/latin/binding/expression_binder.h"
#include "core/latin/binding/expressions.h"
#include "core/latin/source/script_limits.h"

#include <QSet>

namespace pigscope::latin {
namespace {

int heightOf(const Operator& op) {
    int height = 0;
    for (const Operator& part : op.inputs + op.nested)
        height = std::max(height, heightOf(part));
    return height + 1;
}

bool isOpenRange(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && project->form != ops::ProjectForm::Columns && op.inputs.isEmpty();
}

/// The columns that an item gives before AS has its say. Empty when they are unknown.
Schema naturalFields(const Value& value, bool flatten) {
    const DataType type = value.op.type;
    if (isOpenRange(value.op) || (flatten && type == DataType::Unknown))
        return {};
    if (flatten && type == DataType::Map && !value.op.schema.isEmpty()) {
        const Field& entry = value.op.schema.first();
        return prefixed(value.name, {{"key", DataType::CharArray}, {"value", entry.type, entry.fields}});
    }
    if (flatten && isComplex(type))
        return prefixed(value.name, value.op.schema);
    return {type == DataType::Null ? Field{value.name, DataType::ByteArray} : value.field()};
}

const Operator& rowsBehind(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && project->fromRelation ? op.inputs.first() : op;
}

bool picksColumnsOfBag(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && !op.inputs.isEmpty() && op.inputs.first().type == DataType::Bag &&
           project->form == ops::ProjectForm::Columns && project->columns.size() == op.schema.size();
}

/// In a block, Pig picks the columns of `bag.column` with a ForEach.
Operator pickingForEach(const Operator& project, const QString& alias) {
    Pipeline columns = columnOperators(project.schema);
    for (qsizetype at = 0; at < columns.size(); ++at)
        columns[at].as<ops::Project>()->columns = {project.as<ops::Project>()->columns[at]};
    return {.kind = ops::ForEach{QList<bool>(columns.size(), false)},
            .alias = alias,
            .type = DataType::Bag,
            .inputs = {rowsBehind(project.inputs.first())},
            .nested = columns,
            .schema = project.schema};
}

/// Builds a ForEach item by item.
class Generator {
public:
    /// Pig casts to the types of AS in a ForEach of its own, for which a block has no place.
    explicit Generator(bool isInBlock) : m_castsInPlace(isInBlock) {}
    void add(Value value, const Item& item, Schema declared) {
        // `AS (a, b)` on one tuple names its fields.
        if (!item.flatten && declared.size() > 1 && !isOpenRange(value.op))
            declared = {
                {value.name, value.op.type == DataType::Bag ? DataType::Bag : DataType::Tuple, declared}};
        if (!item.flatten && declared.size() == 1 && !isOpenRange(value.op))
            value.op = declaredAs(value.op, declared.first(), item);

        Schema fields = naturalFields(value, item.flatten);
        if (fields.isEmpty() || (item.flatten && value.op.type == DataType::ByteArray && !declared.isEmpty()))
            fields.fill({{}, value.op.type == DataType::Unknown ? DataType::Unknown : DataType::ByteArray},
                        declared.size());
        if (!declared.isEmpty() && declared.size() != fields.size()) {
            refuse(item.value.token.place,
                   phrase("this gives %1, and AS names %2", counted(fields.size(), "field"), declared.size()));
        }
        for (qsizetype at = 0; at < fields.size(); ++at)
            addField(fields[at], declared.value(at));
        if (item.flatten && value.op.schema.isEmpty() && value.op.type != DataType::Map && !declared.isEmpty())
            value.op.schema = fields;
        m_isKnown = m_isKnown && !fields.isEmpty();
        m_result.widths << fields.size();
        m_result.declared << !declared.isEmpty();
        m_kind.flattens << (item.flatten || isOpenRange(value.op));
        m_result.forEach.nested << (item.flatten ? value.op : distinguished(value.op));
    }

    Generated finish() {
        m_result.forEach.kind = m_kind;
        m_result.forEach.type = DataType::Bag;
        if (!m_isKnown)
            m_result.forEach.schema.clear();
        if (!m_isKnown || !m_needsCasts)
            m_result.castTo.clear();
        return m_result;
    }

private:
    [[nodiscard]] Operator declaredAs(const Operator& value, const Field& declared, const Item& item) const {
        if (declared.type == DataType::Unknown || !std::ranges::all_of(declared.fields, [](const Field& part) {
                return part.type != DataType::Unknown;
            }))
            return value;
        if (!canCast(value.type, declared.type))
            refuse(item.value.token.place,
                   phrase("this has type %1, and AS declares %2", value.type, declared.type));
        return m_castsInPlace || value.type == DataType::Null ? converted(value, declared) : value;
    }

    static Field merged(const Field& natural, const Field& declared) {
        Field field{declared.name.isEmpty() ? natural.name : declared.name,
                    declared.type == DataType::Unknown ? natural.type : declared.type,
                    declared.fields.isEmpty() ? natural.fields : Schema()};
        const Field untyped{{}, natural.type == DataType::Unknown ? DataType::Unknown : DataType::ByteArray};
        for (qsizetype at = 0; at < declared.fields.size(); ++at)
            field.fields << merged(natural.fields.value(at, untyped), declared.fields[at]);
        return field;
    }

    void addField(const Field& natural, const Field& declared) {
        const Field field = merged(natural, declared);
        const bool needsCast = natural.type != DataType::Unknown && !isUntyped(field.type) &&
                               !sameType(natural, field) && canCast(natural.type, field.type);
        m_needsCasts = m_needsCasts || needsCast;
        m_result.castTo << field;
        m_result.forEach.schema << (needsCast ? Field{field.name, natural.type, natural.fields} : field);
    }

    /// Pig tells columns apart by their origin, so it wraps the second use of one in a function.
    Operator distinguished(const Operator& item) {
        const Operator* core = &item;
        while (core->is<ops::Cast>())
            core = &core->inputs.first();
        const std::optional<int> column = plainColumn(*core);
        if (!column || core->as<ops::Project>()->fromOuterRow)
            return item;
        if (!m_generated.contains(*column)) {
            m_generated << *column;
            return item;
        }
        return withType(
            {.kind = ops::Call{{"org.apache.pig.impl.builtin.IdentityColumn"}, false}, .inputs = {item}},
            fieldOf(item));
    }

    bool m_castsInPlace;
    Generated m_result;
    ops::ForEach m_kind;
    QSet<int> m_generated;
    bool m_isKnown = true;
    bool m_needsCasts = false;
};

} // namespace

Generated ExpressionBinder::generate(const Statement& forEach) {
    for (const Statement& statement : forEach.block)
        blockStatement(statement);
    Generator generator(m_outer != nullptr);
    for (const Item& item : forEach.items) {
        const QList<Value> values = bindAll({item.value});
        if (values.size() > 1 && !item.declared.isEmpty() && item.declared.size() != values.size()) {
            refuse(item.value.token.place, phrase("this gives %1, and AS names %2",
                                                  counted(values.size(), "field"), item.declared.size()));
        }
        for (qsizetype at = 0; at < values.size(); ++at)
            generator.add(values[at], item, values.size() > 1 ? item.declared.mid(at, 1) : item.declared);
    }
    return generator.finish();
}

Value ExpressionBinder::blockStatement(const Statement& statement) {
    const Input& first = statement.inputs.first();
    Value value;
    if (statement.verb == Verb::Copy) {
        value = first.subquery.isEmpty() ? bind(first.relation) : blockStatement(first.subquery.first());
        const bool namesColumns = first.relation.kind == Expression::Kind::Member &&
                                  first.relation.operands.first().operands.isEmpty();
        if (statement.alias && namesColumns && picksColumnsOfBag(value.op)) {
            value.op = pickingForEach(value.op, statement.alias->text);
            value.op.source = m_script.sourceOf(statement);
        }
    } else {
        const Value bag = blockInput(first);
        value.op = bagOperator(statement, bag);
        value.op.inputs.prepend(bag.op);
        value.op.alias = statement.alias ? statement.alias->text : m_script.madeUpAlias();
        value.op.source = m_script.sourceOf(statement);
    }
    if (heightOf(value.op) > maxExpressionHeight)
        refuse(statement.first,
               phrase("this expression is deeper than the limit of %1 operators", maxExpressionHeight));
    if (statement.alias) {
        value.name = statement.alias->text;
        m_aliases[value.name] = value;
    }
    return value;
}

Value ExpressionBinder::blockInput(const Input& input) {
    Value bag = input.subquery.isEmpty() ? bind(input.relation) : blockStatement(input.subquery.first());
    if (!givesRows(bag.op) && bag.op.type != DataType::Bag && !isUntyped(bag.op.type))
        refuse(input.relation.token.place, phrase("a bag is needed here, not a value of type %1", bag.op.type));
    bag.op = Operator(rowsBehind(bag.op));
    if (picksColumnsOfBag(bag.op))
        bag.op = pickingForEach(bag.op, m_script.madeUpAlias());
    return bag;
}

/// The operator of a statement in a block, without its first input.
Operator ExpressionBinder::bagOperator(const Statement& statement, const Value& bag) {
    const Columns columns{bag.name.isEmpty() ? "the bag" : inQuotes(bag.name), bag.op.schema,
                          m_columns.opaque || bag.op.type == DataType::Unknown, true};
    ExpressionBinder rows(m_script, columns, m_outer ? m_outer : this);
    Operator op{.kind = ops::Distinct{}, .type = DataType::Bag, .schema = bag.op.schema};
    if (statement.verb == Verb::Filter) {
        op.kind = ops::Filter{};
        op.nested = {rows.condition(*statement.argument)};
    } else if (statement.verb == Verb::Order) {
        const auto [keys, ascending] = rows.sortKeys(statement.order);
        op.kind = ops::Sort{ascending};
        op.nested = keys;
    } else if (statement.verb == Verb::Limit) {
        op = withType(ExpressionBinder(m_script, {columns.owner, {}, true}, m_outer ? m_outer : this)
                          .limit(*statement.argument),
                      fieldOf(op));
    } else if (statement.verb == Verb::ForEach) {
        op = rows.generate(statement).forEach;
    } else if (statement.verb == Verb::Cross) {
        op.kind = ops::Cross{};
        op.schema = prefixed(bag.name, op.schema);
        for (const Input& input : statement.inputs.sliced(1)) {
            const Value other = blockInput(input);
            op.inputs << other.op;
            op.schema = op.schema.isEmpty() || other.op.schema.isEmpty()
                            ? Schema()
                            : op.schema + prefixed(other.name, other.op.schema);
            m_script.spend(op.schema.size(), statement.first);
        }
    }
    return op;
}

} // namespace pigscope::latin
