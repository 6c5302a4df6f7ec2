#pragma once

#include <QtGlobal>

/// Past these a script is refused. They are far above real use, and keep time, memory and the stack bounded.
namespace pigscope::latin {

/// Of a script with its imports, and again of all that parameters and macros expand to.
constexpr qsizetype maxScriptCharacters = 8'000'000;
constexpr qsizetype maxTokens = 1'000'000;
/// Of macro calls within macros, and of imports within imports.
constexpr int maxExpansionDepth = 50;
/// Of brackets, types and inline subqueries.
constexpr int maxNesting = 100;
/// Operators between an expression's result and its deepest operand.
constexpr int maxExpressionHeight = 400;
/// Statements between a LOAD and a STORE.
constexpr int maxChainLength = 500;
constexpr qsizetype maxRelations = 20'000;
constexpr qsizetype maxColumns = 5'000;
/// Over the whole script: operators in expressions, and fields in schemas at any depth.
constexpr qsizetype maxExpressionOperators = 300'000;
constexpr qsizetype maxFields = 3'000'000;

} // namespace pigscope::latin
