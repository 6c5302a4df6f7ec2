#include "core/latin/binding/expression_binder.h"

#include "core/base/wording.h"
#include "core/latin/binding/builtins.h"
#include "core/latin/binding/expressions.h"
#include "core/latin/binding/literals.h"
#include "core/plan/builder.h"

namespace pigscope::latin {
namespace {

using ops::BinaryOperator;

QString typeName(const Operator& value) {
    return toText(value.type);
}

/// The type that both operands are cast to.
Field operandType(const Token& token, const Operator& left, const Operator& right) {
    const std::optional<Field> common = commonType(fieldOf(left), fieldOf(right));
    if (!common) {
        refuse(token.place, phrase("%1 has %2 on one side and %3 on the other; cast one of them",
                                   inQuotes(token.text), typeName(left), typeName(right)));
    }
    return *common;
}

} // namespace

bool givesRows(const Operator& op) {
    return op.is<ops::Filter>() || op.is<ops::Sort>() || op.is<ops::Distinct>() || op.is<ops::Limit>() ||
           op.is<ops::ForEach>() || op.is<ops::Cross>();
}

Operator asExpression(const Operator& op) {
    if (!givesRows(op))
        return op;
    return {.kind = ops::Project{.form = ops::ProjectForm::Star, .fromRelation = true},
            .type = DataType::Bag,
            .inputs = {op},
            .schema = op.schema};
}

Schema withDefaultTypes(Schema fields) {
    for (Field& field : fields) {
        field.type = field.type == DataType::Unknown ? DataType::ByteArray : field.type;
        field.fields = withDefaultTypes(field.fields);
    }
    return fields;
}

Value ExpressionBinder::bind(const Expression& expression) {
    using Kind = Expression::Kind;
    const Token& token = expression.token;
    const auto operands = [&] { return operatorsIn(bindAll(expression.operands)); };
    m_script.spend(1, token.place);
    switch (expression.kind) {
    case Kind::Name: return name(token);
    case Kind::Position: return m_columns.one(token);
    case Kind::Literal: return {literalOperator(token)};
    case Kind::Call: return call(expression);
    case Kind::Cast: return cast(expression);
    case Kind::Binary: return {binary(expression)};
    case Kind::Unary: return {unary(expression)};
    case Kind::Conditional: return {conditional(expression)};
    case Kind::Member: return member(expression);
    case Kind::Lookup: return {lookup(expression)};
    case Kind::Tuple: return {composite(DataType::Tuple, operands(), token.place)};
    case Kind::Bag: return {composite(DataType::Bag, operands(), token.place)};
    case Kind::Map: return {composite(DataType::Map, operands(), token.place)};
    case Kind::Star:
    case Kind::Range: break;
    }
    refuse(token.place, "this stands for several fields, and one value is needed here");
}

QList<Value> ExpressionBinder::bindAll(const QList<Expression>& expressions) {
    QList<Value> values;
    for (const Expression& expression : expressions) {
        const bool isSeveral =
            expression.kind == Expression::Kind::Star || expression.kind == Expression::Kind::Range;
        const QList<Value> bound = isSeveral ? m_columns.several(expression) : QList{bind(expression)};
        m_script.spend(bound.size() - 1, expression.token.place);
        values << bound;
    }
    return values;
}

Operator ExpressionBinder::condition(const Expression& expression) {
    const Operator value = bind(expression).op;
    if (value.type != DataType::Boolean && !isUntyped(value.type))
        refuse(expression.token.place,
               phrase("a condition is needed here, not a value of type %1", value.type));
    return converted(value, {{}, DataType::Boolean});
}

std::pair<Pipeline, QList<bool>> ExpressionBinder::sortKeys(const QList<SortKey>& keys) {
    std::pair<Pipeline, QList<bool>> result;
    for (const SortKey& key : keys) {
        for (const Value& value : bindAll({key.value})) {
            if (!value.op.is<ops::Project>() || !value.op.inputs.isEmpty())
                refuse(key.value.token.place, "Pig sorts only by fields; compute this in a FOREACH first");
            result.first << value.op;
            result.second << key.ascending;
        }
    }
    return result;
}

Operator ExpressionBinder::limit(const Expression& count) {
    const Operator value = bind(count).op;
    const auto* constant = value.as<ops::Constant>();
    const bool isWhole = value.type == DataType::Int || value.type == DataType::Long;
    if (constant ? !isWhole || constant->text.startsWith('-')
                 : !isNumeric(value.type) && !isUntyped(value.type))
        refuse(count.token.place, "LIMIT takes a whole number of rows");
    if (constant)
        return {.kind = ops::Limit{constant->text.toLongLong()}};
    return {.kind = ops::Limit{}, .nested = {converted(value, {{}, DataType::Long})}};
}

std::optional<Value> ExpressionBinder::local(const Token& name) const {
    if (const auto alias = m_aliases.find(name.text); alias != m_aliases.end()) {
        m_script.spend(operatorsOf(alias->op, Reach::Everything).size(), name.place);
        return Value{asExpression(alias->op), alias->name};
    }
    return m_columns.find(name) ? std::optional(m_columns.one(name)) : std::nullopt;
}

bool ExpressionBinder::knows(const Token& name) const {
    return m_aliases.contains(name.text) || m_columns.find(name) || (m_outer && m_outer->knows(name));
}

Value ExpressionBinder::name(const Token& reference) {
    if (const std::optional<Value> value = local(reference))
        return *value;
    if (std::optional<Value> value = m_outer ? m_outer->local(reference) : std::nullopt) {
        editColumnReads(value->op, [](Operator& read) { read.as<ops::Project>()->fromOuterRow = true; });
        return *value;
    }
    return m_columns.one(reference, m_aliases.keys());
}

Value ExpressionBinder::call(const Expression& expression) {
    const QList<Value> arguments = bindAll(expression.operands);
    return boundCall(m_script.function(expression.token), arguments, expression.token.place, m_columns.opaque);
}

Value ExpressionBinder::member(const Expression& expression) {
    const Expression& base = expression.operands.first();
    const QList<Expression> wanted = expression.operands.sliced(1);
    if (base.kind == Expression::Kind::Name && !knows(base.token) && m_script.isRelation(base.token)) {
        if (wanted.size() > 1 || wanted.first().kind == Expression::Kind::Range)
            refuse(base.token.place, "a scalar is one field of a relation");
        return m_script.scalar(base.token, wanted.first().token);
    }
    const Value whole = bind(base);
    if (whole.op.type != DataType::Bag && whole.op.type != DataType::Tuple && !isUntyped(whole.op.type))
        refuse(expression.token.place,
               phrase("only a bag or a tuple has fields, and this has type %1", whole.op.type));

    ExpressionBinder inner(m_script, {whole.name.isEmpty() ? "this" : inQuotes(whole.name), whole.op.schema,
                                      m_columns.opaque || whole.op.type == DataType::Unknown, true});
    const QList<Value> parts = inner.bindAll(wanted);
    ops::Project project = std::get<ops::Project>(parts.first().op.kind);
    Schema fields = {parts.first().field()};
    for (const Value& part : parts.sliced(1)) {
        project.columns << part.op.as<ops::Project>()->columns;
        project.names << part.name;
        fields << part.field();
    }
    const Operator op{.kind = project, .type = whole.op.type, .inputs = {whole.op}, .schema = fields};
    if (whole.op.type == DataType::Bag || parts.size() > 1)
        return {op, whole.name};
    return {withType(op, fields.first()), fields.first().name};
}

Operator ExpressionBinder::arithmetic(const Expression& expression) {
    const Operator left = bind(expression.operands[0]).op;
    const Operator right = bind(expression.operands[1]).op;
    Field type = operandType(expression.token, left, right);
    if (type.type == DataType::ByteArray || type.type == DataType::Null)
        type.type = expression.binary == BinaryOperator::Mod ? DataType::Int : DataType::Double;
    if (!isNumeric(type.type) && type.type != DataType::Unknown) {
        refuse(expression.token.place,
               phrase("%1 takes numbers, not values of type %2%3", inQuotes(expression.token.text), type.type,
                      type.type == DataType::CharArray ? "; CONCAT joins strings" : ""));
    }
    return build::binary(expression.binary, type.type, converted(left, type), converted(right, type));
}

Operator ExpressionBinder::binary(const Expression& expression) {
    if (expression.binary <= BinaryOperator::Mod)
        return arithmetic(expression);
    if (expression.binary == BinaryOperator::And || expression.binary == BinaryOperator::Or) {
        Pipeline conditions;
        for (const Expression& operand : expression.operands)
            conditions << condition(operand);
        return joined(expression.binary, conditions);
    }
    const Operator left = bind(expression.operands[0]).op;
    const Operator right = bind(expression.operands[1]).op;
    Field type = operandType(expression.token, left, right);
    if (expression.binary == BinaryOperator::Matches) {
        if (!isUntyped(type.type) && type.type != DataType::CharArray)
            refuse(expression.token.place, phrase("MATCHES takes strings, not values of type %1", type.type));
        type.type = DataType::CharArray;
    }
    return build::binary(expression.binary, DataType::Boolean, converted(left, type), converted(right, type));
}

Operator ExpressionBinder::unary(const Expression& expression) {
    const Expression& operand = expression.operands.first();
    if (expression.unary == ops::UnaryOperator::Not)
        return unaryOperator(expression.unary, condition(operand));
    const Operator value = bind(operand).op;
    if (expression.unary == ops::UnaryOperator::IsNull || isNumeric(value.type))
        return unaryOperator(expression.unary, value);
    if (!isUntyped(value.type))
        refuse(expression.token.place, phrase("“-” takes a number, not a value of type %1", value.type));
    return unaryOperator(expression.unary, converted(value, {{}, DataType::Double}));
}

Operator ExpressionBinder::conditional(const Expression& expression) {
    const Operator test = condition(expression.operands[0]);
    const Operator whenTrue = bind(expression.operands[1]).op;
    const Operator whenFalse = bind(expression.operands[2]).op;
    const Field type = operandType(expression.token, whenTrue, whenFalse);
    return withType(
        {.kind = ops::Conditional{}, .inputs = {test, converted(whenTrue, type), converted(whenFalse, type)}},
        type);
}

Value ExpressionBinder::cast(const Expression& expression) {
    const Value value = bind(expression.operands.first());
    const Field target = withDefaultTypes({expression.target}).first();
    if (!canCast(value.op.type, target.type))
        refuse(expression.token.place,
               phrase("a value of type %1 cannot be cast to %2", value.op.type, target.type));
    return {castOperator(value.op, target), value.name};
}

Operator ExpressionBinder::lookup(const Expression& expression) {
    const Operator map = bind(expression.operands.first()).op;
    if (map.type != DataType::Map && !isUntyped(map.type))
        refuse(expression.token.place, phrase("only a map has keys, and this has type %1", map.type));
    const Field fallback{{}, map.type == DataType::Unknown ? DataType::Unknown : DataType::ByteArray};
    return withType({.kind = ops::MapLookup{unescaped(expression.token.text)},
                     .inputs = {converted(map, {{}, DataType::Map})}},
                    map.schema.value(0, fallback));
}

} // namespace pigscope::latin
