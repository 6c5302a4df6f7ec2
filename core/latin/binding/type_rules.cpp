#include "core/latin/binding/type_rules.h"

#include "core/base/wording.h"
#include "core/latin/binding/expressions.h"

namespace pigscope::latin {

namespace {

bool isNumberOrText(DataType type) {
    return isNumeric(type) || type == DataType::CharArray;
}

bool canCastPart(const Field& from, const Field& to) {
    return to.type == DataType::ByteArray || canCast(from, to);
}

[[noreturn]] void refuseSides(const Token& token, DataType left, DataType right) {
    const auto name = [](DataType type) { return type == DataType::Null ? DataType::ByteArray : type; };
    const bool hasTuple = (left == DataType::Tuple) != (right == DataType::Tuple);
    refuse(token.place,
           phrase("%1 has %2 on one side and %3 on the other; %4", inQuotes(token.text), name(left),
                  name(right),
                  QString(hasTuple ? "a constant in brackets is a tuple too" : "cast one of them")));
}

Field arithmeticType(const Expression& binary, Field type, const Field& right) {
    const Token& token = binary.token;
    const bool isModulo = binary.binary == ops::BinaryOperator::Mod;
    if (isModulo && isUntyped(right.type) && right.type != DataType::Unknown)
        refuse(token.place, "the right side of “%” has no type; cast it to int or long");
    if (type.type == DataType::Unknown)
        return type;
    if (isUntyped(type.type))
        type.type = DataType::Double;
    if (!isNumeric(type.type)) {
        refuse(token.place, phrase("%1 takes numbers, not values of type %2%3", inQuotes(token.text), type.type,
                                   QString(type.type == DataType::CharArray ? "; CONCAT joins strings" : "")));
    }
    if (isModulo && !isWholeNumber(type.type))
        refuse(token.place,
               phrase("%1 takes whole numbers, not values of type %2", inQuotes(token.text), type.type));
    return type;
}

} // namespace

bool canCast(const Field& from, const Field& to) {
    if (isUntyped(from.type) || to.type == DataType::Boolean)
        return true;
    if (from.type != to.type)
        return (isNumberOrText(from.type) || from.type == DataType::Boolean) && isNumberOrText(to.type);
    if (from.fields.isEmpty() || to.fields.isEmpty())
        return from.fields.isEmpty() || to.type == DataType::Tuple;
    return to.fields.size() <= from.fields.size() &&
           std::ranges::equal(from.fields.first(to.fields.size()), to.fields, canCastPart);
}

bool canDeclare(const Field& from, const Field& declared) {
    if (isUntyped(from.type) || isUntyped(declared.type))
        return true;
    if (from.type != declared.type)
        return isNumberOrText(from.type) && isNumberOrText(declared.type);
    return from.fields.isEmpty() || declared.fields.isEmpty() ||
           std::ranges::equal(from.fields, declared.fields, canDeclare);
}

Field operandType(const Expression& binary, const Field& left, const Field& right) {
    using ops::BinaryOperator;
    const Token& token = binary.token;
    const std::optional<Field> common = commonType(left, right);
    if (!common)
        refuseSides(token, left.type, right.type);
    const DataType type = common->type;
    if (binary.binary <= BinaryOperator::Mod)
        return arithmeticType(binary, *common, right);
    if (binary.binary == BinaryOperator::Matches) {
        if (!isUntyped(type) && type != DataType::CharArray)
            refuse(token.place, phrase("MATCHES takes strings, not values of type %1", type));
        return {{}, DataType::CharArray};
    }
    const bool orders = binary.binary != BinaryOperator::Equal && binary.binary != BinaryOperator::NotEqual;
    const bool hasNoOrder =
        isComplex(type) || (left.type == DataType::Boolean && right.type == DataType::Boolean);
    if (type == DataType::Bag || (orders && hasNoOrder))
        refuse(token.place, phrase("%1 cannot compare values of type %2", inQuotes(token.text), type));
    return *common;
}

Field choiceType(const Token& mark, const Operator& left, const Operator& right, bool mayBeTyped) {
    const std::optional<Field> common = commonType(fieldOf(left), fieldOf(right));
    const auto takesBytes = [&](const Operator& bytes, const Operator& other) {
        return mayBeTyped || bytes.type != DataType::ByteArray || isUntyped(other.type) ||
               isNumberOrText(other.type);
    };
    if (!common || !(takesBytes(left, right) || right.type == DataType::DateTime) || !takesBytes(right, left))
        refuseSides(mark, left.type, right.type);
    if (left.type == DataType::Tuple && right.type == DataType::Tuple && !left.schema.isEmpty() &&
        !right.schema.isEmpty() && left.schema.size() != right.schema.size()) {
        refuse(mark.place,
               phrase("%1 has a tuple of %2 on one side, and of %3 on the other", inQuotes(mark.text),
                      counted(left.schema.size(), "field"), right.schema.size()));
    }
    return *common;
}

Field unionType(const Field& left, const Field& right) {
    Field field = commonType(left, right).value_or(Field{{}, DataType::ByteArray});
    field.name = left.name.isEmpty() ? right.name : left.name;
    if (left.type == right.type && !sameType(left, right))
        field.fields.clear();
    return field;
}

} // namespace pigscope::latin
