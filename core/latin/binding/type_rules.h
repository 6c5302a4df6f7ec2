#pragma once

#include "core/latin/syntax/syntax.h"

/// Which types Pig lets meet. A type that is unknown passes every rule.
namespace pigscope::latin {

/// `(to) value`
bool canCast(const Field& from, const Field& to);
/// `value AS name:type`, which allows less.
bool canDeclare(const Field& from, const Field& declared);

/// The type that both operands of an arithmetic operator or a comparison are cast to.
Field operandType(const Expression& binary, const Field& left, const Field& right);
/// The type of `(condition ? left : right)`. `mayBeTyped`: a loader may have given a bytearray another type.
Field choiceType(const Token& mark, const Operator& left, const Operator& right, bool mayBeTyped);
/// A column of a UNION. Types that do not go together give a bytearray, to which neither can be cast.
Field unionType(const Field& left, const Field& right);

} // namespace pigscope::latin
