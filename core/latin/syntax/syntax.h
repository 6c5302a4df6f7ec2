#pragma once

#include "core/latin/source/sources.h"
#include "core/latin/source/vocabulary.h"
#include "core/plan/operator_kinds.h"

/// A statement as it is written, before any name in it is looked up.
namespace pigscope::latin {

struct Expression {
    enum class Kind {
        /// A column, a relation or an alias of a FOREACH block. Also `@`.
        Name,
        Position,
        Star,
        /// From its first operand to its second. A Star is an open end.
        Range,
        /// A number, a string, NULL, TRUE or FALSE.
        Literal,
        Call,
        Cast,
        Binary,
        Unary,
        Conditional,
        /// `a.b` or `a.(b, c)`: the first operand, then the columns.
        Member,
        /// `a#'key'`
        Lookup,
        Tuple,
        Bag,
        /// Keys and values by turns.
        Map,
    };

    Kind kind = Kind::Star;
    /// Its name, value or operator, and so its place.
    Token token;
    QList<Expression> operands;
    ops::BinaryOperator binary = ops::BinaryOperator::Add;
    ops::UnaryOperator unary = ops::UnaryOperator::Not;
    /// Of a cast.
    Field target;
    int height = 1;
};

/// What GENERATE lists.
struct Item {
    Expression value;
    bool flatten = false;
    /// A field's type is unknown where AS only names it.
    Schema declared;
};

struct SortKey {
    Expression value;
    bool ascending = true;
};

/// One branch of a SPLIT. OTHERWISE has no condition.
struct Branch {
    Token alias;
    std::optional<Expression> condition;
    /// OTHERWISE ALL also takes the rows for which the conditions are null.
    bool takesNulls = false;
};

/// `CUBE(a, b)` or `ROLLUP(a, b)`.
struct Dimensions {
    bool rollup = false;
    QList<Expression> columns;
};

struct Statement;

struct Input {
    /// An alias; inside a FOREACH block, any bag.
    Expression relation;
    /// One statement, if the input is a subquery in brackets.
    QList<Statement> subquery;
    QList<Expression> keys;
    /// A key without rows in this input is dropped.
    bool inner = false;
};

/// Each verb fills the parts that it has.
struct Statement {
    Verb verb = Verb::Copy;
    std::optional<Token> alias;
    Place first;
    Place last;

    QList<Input> inputs;
    /// FILTER's and ASSERT's condition, LIMIT's count, SAMPLE's share.
    std::optional<Expression> argument;
    /// A path, a command, a jar, ASSERT's message or the method that USING names.
    Token text;
    std::optional<FunctionSpec> function;
    /// What AS declares for a LOAD or a STREAM.
    Schema schema;
    /// A FOREACH block's statements; a native job's STORE and LOAD.
    QList<Statement> block;
    QList<Item> items;
    QList<SortKey> order;
    QList<Branch> branches;
    QList<Dimensions> dimensions;
    bool onSchema = false;
    bool dense = false;
    std::optional<int> parallel;
    /// The class after PARTITION BY.
    QString partitioner;
};

} // namespace pigscope::latin
