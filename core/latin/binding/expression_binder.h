#pragma once

#include "core/latin/binding/columns.h"

#include <QHash>

namespace pigscope::latin {

/// What an expression needs from the script around it.
class Surroundings {
public:
    Surroundings() = default;
    Q_DISABLE_COPY_MOVE(Surroundings)
    virtual ~Surroundings() = default;

    /// The function behind a name, which DEFINE may have given.
    virtual FunctionSpec function(const Token& name) = 0;
    [[nodiscard]] virtual bool isRelation(const Token& alias) const = 0;
    /// `alias.column`, where the alias is a relation of one row.
    virtual Value scalar(const Token& alias, const Token& column) = 0;
    [[nodiscard]] virtual SourceLocation sourceOf(const Statement& statement) const = 0;
    /// What Pig calls a step that has no alias: `1-2`.
    virtual QString madeUpAlias() = 0;
    /// Counts operators against the limit.
    virtual void spend(qsizetype operators, const Place& place) = 0;
};

/// The ForEach that a GENERATE makes.
struct Generated {
    Operator forEach;
    /// How many columns each item gives, where the schema is known.
    QList<qsizetype> widths;
    /// Which items have an AS.
    QList<bool> declared;
    /// What AS declares for flattened columns, where that takes a cast after the ForEach.
    Schema castTo;
};

/// Looks up the names in expressions over one kind of row, checks their types and puts in Pig's implicit casts.
class ExpressionBinder {
public:
    /// `outer` binds the FOREACH in whose block these rows are a bag. They do not see its fields.
    ExpressionBinder(Surroundings& script, Columns columns, const ExpressionBinder* outer = nullptr)
        : m_script(script), m_columns(std::move(columns)), m_outer(outer) {}

    Value bind(const Expression& expression);
    /// With `*` and ranges spelled out, where the schema allows.
    QList<Value> bindAll(const QList<Expression>& expressions);
    Operator condition(const Expression& expression);
    /// The keys, and which way each sorts.
    std::pair<Pipeline, QList<bool>> sortKeys(const QList<SortKey>& keys);
    /// A Limit operator.
    Operator limit(const Expression& count);

    /// What LIMIT and SAMPLE take: it may use constants and scalars, but no fields.
    Operator rowless(const Expression& expression);

    // In foreach_binder.cpp
    Generated generate(const Statement& forEach);

private:
    /// What a FOREACH block has named.
    struct BlockAlias {
        Value value;
        /// Of an expression, which a FILTER or its like reads anew over the rows of its bag.
        std::optional<Expression> written;
        /// It stops the script only where the alias is used.
        std::optional<ScriptError> fault;
    };

    Value name(const Token& reference);
    [[nodiscard]] bool knows(const Token& name) const;
    /// A loader that Pigscope cannot look into may give a type to a field that has none in the script.
    [[nodiscard]] Field surely(const Operator& value) const;
    Operator logicalOperand(const Expression& expression);
    Value call(const Expression& expression);
    Value member(const Expression& expression);
    Operator binary(const Expression& expression);
    Operator unary(const Expression& expression);
    Value conditional(const Expression& expression);
    Value cast(const Expression& expression);
    Operator lookup(const Expression& expression);

    // In block_binder.cpp
    void bindBlock(const QList<Statement>& block);
    Value blockStatement(const Statement& statement);
    [[nodiscard]] Expression spelledOut(const Expression& expression) const;
    Value blockInput(const Input& input);
    Operator bagOperator(const Statement& statement, const Value& bag);

    Surroundings& m_script;
    Columns m_columns;
    const ExpressionBinder* m_outer;
    QHash<QString, BlockAlias> m_aliases;
};

/// Whether it is a FILTER, an ORDER or the like inside a FOREACH block, which gives rows rather than one bag.
bool givesRows(const Operator& op);
/// What an expression can read: rows are gathered into a bag.
Operator asExpression(const Operator& op);
/// Declared fields that have no type are bytearrays.
Schema withDefaultTypes(Schema fields);

} // namespace pigscope::latin
