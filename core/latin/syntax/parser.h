#pragma once

#include "core/latin/syntax/syntax.h"

namespace pigscope::latin {

class TokenReader;

Statement parseStatement(const QList<Token>& tokens);

/// To Pig a condition, such as `a > 1`, is no value.
Expression parseValue(TokenReader& reader);
/// A condition, or a value that may be a boolean.
Expression parseCondition(TokenReader& reader);
/// A field by its name or position, or a range of them.
Expression parseColumns(TokenReader& reader);

/// The type of a cast, such as `int` or `bag{tuple(int)}`.
Field parseCastType(TokenReader& reader);
/// What follows AS: one field, or several in brackets. A field that has only a name has an unknown type.
Schema parseDeclaration(TokenReader& reader);

} // namespace pigscope::latin
