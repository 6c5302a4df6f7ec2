#pragma once

#include "core/exec/expressions/context.h"

namespace pigscope::exec {

/// A nested plan, compiled for one task. Its value lasts until it is evaluated again or the arena is rewound.
class Expression {
public:
    Expression() = default;
    /// The commonest expression by far needs no virtual call.
    explicit Expression(size_t column) : m_column(column) {}
    Q_DISABLE_COPY_MOVE(Expression)
    virtual ~Expression() = default;

    [[gnu::always_inline]] Value evaluate(Row row) {
        return m_column != computed ? fieldOf(row, m_column) : compute(row);
    }

private:
    static constexpr size_t computed = ~size_t{0};
    virtual Value compute(Row) { return {}; }

    size_t m_column = computed;
};

using ExpressionPtr = std::unique_ptr<Expression>;

/// An expression from a function of the row, which may keep state.
template <typename Compute>
ExpressionPtr makeExpression(Compute compute) {
    class Computed final : public Expression {
    public:
        explicit Computed(Compute function) : m_function(std::move(function)) {}

    private:
        Value compute(Row row) override { return m_function(row); }
        Compute m_function;
    };
    return std::make_unique<Computed>(std::move(compute));
}

/// Refuses what cannot be evaluated. `implied` is the type that the context gives a constant that has none.
ExpressionPtr compileExpression(const Operator& op, Context& context, DataType implied = DataType::Unknown);

/// A key: the one part's value, or a tuple of several.
ExpressionPtr compileKey(std::span<const Operator> parts, Context& context);

inline std::span<const Operator> spanOf(const Pipeline& plans) {
    return {plans.constData(), static_cast<size_t>(plans.size())};
}

/// The operator's nth input or nested plan, which text that was cut short may lack.
const Operator& inputOf(const Operator& op, qsizetype index = 0);
const Operator& nestedPlanOf(const Operator& op, qsizetype index = 0);

/// How many rows a Limit lets through. It may read a scalar, so it is asked once the task runs.
std::function<qint64()> compileLimit(const Operator& limit, Context& context);

} // namespace pigscope::exec
