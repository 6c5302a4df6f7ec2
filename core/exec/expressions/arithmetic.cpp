#include "core/exec/expressions/arithmetic.h"

#include "core/exec/functions/java_regex.h"
#include "core/values/casts.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/value_text.h"

#include <cmath>

namespace pigscope::exec {
namespace {

using Binary = ops::BinaryOperator;

/// The wider of the operands' kinds. Untyped bytes take the other's, or are doubles.
Kind commonNumberKind(Value left, Value right) {
    if (left.isNumber() && right.isNumber())
        return std::max(left.kind(), right.kind());
    return left.isNumber() ? left.kind() : right.isNumber() ? right.kind() : Kind::Double;
}

/// In unsigned numbers, which wrap around as Java's signed ones do. The divisor is not 0.
int64_t wholeResult(Binary op, int64_t left, int64_t right) {
    const auto first = static_cast<uint64_t>(left);
    const auto second = static_cast<uint64_t>(right);
    switch (op) {
    case Binary::Add: return static_cast<int64_t>(first + second);
    case Binary::Subtract: return static_cast<int64_t>(first - second);
    case Binary::Multiply: return static_cast<int64_t>(first * second);
    case Binary::Divide: return right == -1 ? static_cast<int64_t>(0 - first) : left / right;
    default: return right == -1 ? 0 : left % right;
    }
}

/// A float's result is this one rounded, as doubles have more than twice the digits.
double realResult(Binary op, double left, double right) {
    switch (op) {
    case Binary::Add: return left + right;
    case Binary::Subtract: return left - right;
    case Binary::Multiply: return left * right;
    case Binary::Divide: return left / right;
    default: return std::fmod(left, right);
    }
}

Value calculate(Binary op, Kind declared, Value left, Value right) {
    const Kind kind = std::max(commonNumberKind(left, right), declared);
    left = toNumber(left, kind);
    right = toNumber(right, kind);
    if (left.isNull() || right.isNull() || (op >= Binary::Divide && right.real() == 0))
        return {};
    return toNumber(kind <= Kind::Long ? Value::int64(wholeResult(op, left.whole(), right.whole()))
                                       : Value::float64(realResult(op, left.real(), right.real())),
                    kind);
}

Value compare(Binary op, Value left, Value right) {
    if (left.kind() != right.kind() && (left.isNumber() || right.isNumber())) {
        const Kind kind = commonNumberKind(left, right);
        left = toNumber(left, kind);
        right = toNumber(right, kind);
    }
    if (left.isNull() || right.isNull())
        return {};
    const int order =
        left.isText() && right.isText() ? left.text().compare(right.text()) : compareValues(left, right);
    switch (op) {
    case Binary::Equal: return Value::boolean(order == 0);
    case Binary::NotEqual: return Value::boolean(order != 0);
    case Binary::Less: return Value::boolean(order < 0);
    case Binary::LessOrEqual: return Value::boolean(order <= 0);
    case Binary::Greater: return Value::boolean(order > 0);
    default: return Value::boolean(order >= 0);
    }
}

/// `decisive` settles the result whatever the other operand is: false for AND, true for OR.
ExpressionPtr compileLogic(bool decisive, ExpressionPtr left, ExpressionPtr right) {
    return makeExpression([decisive, left = std::move(left), right = std::move(right)](Row row) {
        const Value first = left->evaluate(row);
        if (!first.isNull() && first.isTrue() == decisive)
            return first;
        const Value second = right->evaluate(row);
        return first.isNull() && second.isTrue() != decisive ? Value() : second;
    });
}

ExpressionPtr compileMatches(const Operator& op, Context& context) {
    JavaRegex regex(op, JavaRegex::Anchoring::WholeText);
    regex.checkConstant(inputOf(op, 1));
    return makeExpression(
        [&context, regex, subject = compileExpression(inputOf(op, 0), context, DataType::CharArray),
         pattern = compileExpression(inputOf(op, 1), context, DataType::CharArray)](Row row) mutable {
            const Value text = subject->evaluate(row);
            const Value source = pattern->evaluate(row);
            if (text.isNull() || source.isNull())
                return Value();
            return Value::boolean(
                regex.match(toCharArray(source, context.arena), toQString(toCharArray(text, context.arena)))
                    .hasMatch());
        });
}

/// An untyped constant takes the type of the other operand, unless that would cut off its fraction.
ExpressionPtr compileOperand(const Operator& op, qsizetype side, Context& context) {
    const DataType other = inputOf(op, 1 - side).type;
    const bool isWhole = other == DataType::Int || other == DataType::Long;
    return compileExpression(inputOf(op, side), context, isWhole ? DataType::Unknown : other);
}

Kind declaredNumberKind(const Operator& op) {
    const Kind kind = kindOf(op.type);
    return kind <= Kind::Double ? kind : Kind::Null;
}

} // namespace

ExpressionPtr compileBinary(const Operator& op, Binary binary, Context& context) {
    if (binary == Binary::Matches)
        return compileMatches(op, context);
    ExpressionPtr left = compileOperand(op, 0, context);
    ExpressionPtr right = compileOperand(op, 1, context);
    if (binary == Binary::And || binary == Binary::Or)
        return compileLogic(binary == Binary::Or, std::move(left), std::move(right));
    return makeExpression(
        [binary, declared = declaredNumberKind(op), left = std::move(left), right = std::move(right)](Row row) {
            const Value first = left->evaluate(row);
            const Value second = right->evaluate(row);
            return binary <= Binary::Mod ? calculate(binary, declared, first, second)
                                         : compare(binary, first, second);
        });
}

ExpressionPtr compileUnary(const Operator& op, ops::UnaryOperator unary, Context& context) {
    return makeExpression([unary, input = compileExpression(inputOf(op), context)](Row row) {
        const Value value = input->evaluate(row);
        if (unary == ops::UnaryOperator::IsNull)
            return Value::boolean(value.isNull());
        if (unary == ops::UnaryOperator::Not)
            return value.isNull() ? value : Value::boolean(!value.isTrue());
        return calculate(Binary::Multiply, value.isText() ? Kind::Double : Kind::Null, value, Value::int32(-1));
    });
}

} // namespace pigscope::exec
