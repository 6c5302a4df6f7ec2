#include "core/latin/binding/expressions.h"

#include "core/functions/catalogue.h"

#include <array>
#include <charconv>
#include <cmath>

namespace pigscope::latin {
namespace {

std::optional<Field> commonFields(const Field& left, const Field& right) {
    Field common{left.name, left.type};
    for (qsizetype at = 0; left.fields.size() == right.fields.size() && at < left.fields.size(); ++at) {
        const std::optional<Field> part = commonType(left.fields[at], right.fields[at]);
        common.fields << part.value_or(Field{left.fields[at].name, DataType::ByteArray});
    }
    // An empty constant, such as `{}`, fits any other.
    if (left.fields.isEmpty() || right.fields.isEmpty())
        common.fields = left.fields + right.fields;
    return common;
}

} // namespace

Field fieldOf(const Operator& value, const QString& name) {
    return {name, value.type, value.schema};
}

Operator withType(Operator value, const Field& field) {
    value.type = field.type;
    value.schema = field.fields;
    return value;
}

Operator columnOperator(const Schema& schema, qsizetype column) {
    const Field& field = schema[column];
    return withType({.kind = ops::Project{.columns = {static_cast<int>(column)}, .names = {field.name}}},
                    field);
}

Pipeline columnOperators(const Schema& schema) {
    Pipeline columns;
    for (qsizetype column = 0; column < schema.size(); ++column)
        columns << columnOperator(schema, column);
    return columns;
}

Operator nullOperator(const Field& field) {
    return withType({.kind = ops::Constant{{}, true}}, field);
}

Operator unaryOperator(ops::UnaryOperator op, Operator operand) {
    const DataType type = op == ops::UnaryOperator::Negative ? operand.type : DataType::Boolean;
    return {.kind = ops::Unary{op}, .type = type, .inputs = {std::move(operand)}};
}

Operator joined(ops::BinaryOperator op, const Pipeline& conditions) {
    constexpr qsizetype longestChain = 16;
    if (conditions.size() == 1)
        return conditions.first();
    const qsizetype cut = conditions.size() > longestChain ? conditions.size() / 2 : conditions.size() - 1;
    return {.kind = ops::Binary{op},
            .type = DataType::Boolean,
            .inputs = {joined(op, conditions.first(cut)), joined(op, conditions.sliced(cut))}};
}

std::optional<int> plainColumn(const Operator& value) {
    const auto* project = value.as<ops::Project>();
    const bool isPlain = project && value.inputs.isEmpty() && project->form == ops::ProjectForm::Columns &&
                         project->columns.size() == 1;
    return isPlain ? std::optional(project->columns.first()) : std::nullopt;
}

void editColumnReads(Operator& expression, const std::function<void(Operator&)>& edit) {
    if (expression.is<ops::Project>() && expression.inputs.isEmpty())
        return edit(expression);
    for (Operator& input : expression.inputs)
        editColumnReads(input, edit);
}

std::optional<QList<int>> columnsRead(const Pipeline& expressions) {
    QList<int> columns;
    for (const Operator* op : operatorsOf(expressions)) {
        if (op->is<ops::Project>() && op->inputs.isEmpty())
            columns << plainColumn(*op).value_or(-1);
    }
    return columns.contains(-1) ? std::nullopt : std::optional(columns);
}

bool isPure(const Operator& expression) {
    return std::ranges::all_of(
        operatorsOfKind<ops::Call>(expression, Reach::Everything),
        [](const Operator* call) { return functions::isPure(call->as<ops::Call>()->function); });
}

std::optional<Field> commonType(const Field& left, const Field& right) {
    const auto as = [&](const Field& chosen) { return Field{left.name, chosen.type, chosen.fields}; };
    if (left.type == right.type)
        return commonFields(left, right);
    if (left.type == DataType::Unknown || right.type == DataType::Unknown)
        return Field{left.name};
    if (left.type == DataType::Null || right.type == DataType::Null)
        return as(left.type == DataType::Null ? right : left);
    if (isUntyped(left.type) || isUntyped(right.type))
        return as(isUntyped(left.type) ? right : left);
    // DataType lists the numbers from the narrowest to the widest.
    if (isNumeric(left.type) && isNumeric(right.type))
        return as(left.type < right.type ? right : left);
    return std::nullopt;
}

bool isWholeNumber(DataType type) {
    return type == DataType::Int || type == DataType::Long || type == DataType::BigInteger;
}

Operator converted(const Operator& value, const Field& target) {
    if (value.type == DataType::Unknown || isUntyped(target.type))
        return value;
    return sameType(fieldOf(value), target) ? value : castOperator(value, target);
}

Operator castOperator(const Operator& value, const Field& target) {
    const auto* constant = value.as<ops::Constant>();
    if (constant && constant->isNull)
        return withType(value, target);
    if (constant && isNumeric(value.type) && value.type < target.type) {
        const bool isFraction = target.type == DataType::Float || target.type == DataType::Double;
        if (isWholeNumber(value.type) && (isFraction || isWholeNumber(target.type))) {
            const QString text = isFraction ? javaText(constant->text.toDouble(), target.type) : constant->text;
            return {.kind = ops::Constant{text}, .type = target.type};
        }
    }
    return withType({.kind = ops::Cast{{{}, target.type, target.fields}}, .inputs = {value}}, target);
}

QString javaText(double value, DataType type) {
    const bool isPlain = value == 0 || (std::abs(value) >= 1e-3 && std::abs(value) < 1e7);
    const std::chars_format format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
    std::array<char, 64> buffer{};
    const std::to_chars_result end =
        type == DataType::Float ? std::to_chars(buffer.begin(), buffer.end(), static_cast<float>(value), format)
                                : std::to_chars(buffer.begin(), buffer.end(), value, format);
    const QString text = QString::fromLatin1(buffer.data(), end.ptr - buffer.data());
    const QString digits = text.section('e', 0, 0);
    return digits + (digits.contains('.') ? "" : ".0") +
           (isPlain ? QString() : 'E' + QString::number(text.section('e', 1).toInt()));
}

} // namespace pigscope::latin
