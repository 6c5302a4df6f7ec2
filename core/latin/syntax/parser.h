#pragma once

#include "core/latin/syntax/syntax.h"

namespace pigscope::latin {

class TokenReader;

Statement parseStatement(const QList<Token>& tokens);

Expression parseExpression(TokenReader& reader);

/// A type such as `int` or `bag{t:(x:int)}`.
Field parseType(TokenReader& reader);
/// What follows AS: one field, or several in brackets. A field that has only a name has an unknown type.
Schema parseDeclaration(TokenReader& reader);

} // namespace pigscope::latin
