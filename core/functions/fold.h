#pragma once

#include "core/functions/function.h"
#include "core/values/memory/arena.h"
#include "core/values/parsing.h"

#include <optional>

namespace pigscope::functions {

/// The parts of COUNT, COUNT_STAR, SUM, AVG, MIN and MAX for one row at a time, without a bag or a Call.
/// It takes only values of the type that the class is for, and gives to the last bit what the body does.
/// Any other value is left to the body, which alone casts, warns and fails.
class Fold {
public:
    /// Of an Initial or an Intermediate part.
    static std::optional<Fold> of(const Callee& callee);

    /// How many fields a partial result has.
    [[nodiscard]] size_t width() const { return m_step == FoldStep::Average ? widest : 1; }
    static constexpr size_t widest = 2;

    /// Initial: the partial result of a row with this first field. Null where the body must be asked.
    [[gnu::always_inline]] Value start(Value first, Arena& arena) const {
        Value term = first;
        if (m_step == FoldStep::Count || m_step == FoldStep::CountAll)
            term = Value::int64(first.isNull() && m_step == FoldStep::Count ? 0 : 1);
        else if (m_element == Kind::ByteArray)
            term = first.is(Kind::ByteArray) ? parseReal(first.text(), Kind::Double) : Value();
        else if (m_element != Kind::Null && !first.is(m_element))
            term = {};
        if (term.isNull() && !first.isNull())
            return {};
        const std::span<Value> partial = arena.array<Value>(width());
        partial[0] = term;
        if (m_step == FoldStep::Average) {
            partial[0] = term.isNull() ? term : sumOf(Value::int64(0), term);
            partial[1] = Value::int64(term.isNull() ? 0 : 1);
        }
        return Value::tuple(partial);
    }

    /// Whether `add` may be given it.
    [[nodiscard, gnu::always_inline]] bool takes(Value partial) const {
        if (!partial.is(Kind::Tuple) || partial.fields().size() != width())
            return false;
        const Value term = partial.fields().front();
        return (term.isNull() || (term.kind() >= m_firstKind && term.kind() <= m_lastKind)) &&
               (m_step != FoldStep::Average || partial.fields().back().isWhole());
    }

    /// Intermediate: adds a partial result to one that begins as nulls. Gives how much text it put in the
    /// arena.
    [[gnu::always_inline]] size_t add(Row partial, std::span<Value> total, Arena& arena) const {
        if (m_step >= FoldStep::Least)
            return keepExtreme(partial.front(), total.front(), arena);
        for (size_t at = 0; at < partial.size(); ++at) {
            if (!partial[at].isNull())
                total[at] = sumOf(total[at], partial[at]);
        }
        return 0;
    }

private:
    Fold(FoldStep step, Kind element);

    /// Whole numbers wrap around. A null total is 0.
    [[gnu::always_inline]] static Value sumOf(Value total, Value term) {
        if (!term.isWhole())
            return Value::float64(total.real() + term.real());
        return Value::int64(
            static_cast<int64_t>(static_cast<uint64_t>(total.whole()) + static_cast<uint64_t>(term.whole())));
    }
    size_t keepExtreme(Value term, Value& best, Arena& arena) const;

    FoldStep m_step;
    Kind m_element;
    /// The kinds that a partial result may begin with.
    Kind m_firstKind;
    Kind m_lastKind;
};

/// For MIN, with a `sign` of -1, and MAX: whether a value takes the place of the best so far. NaN is both.
bool isMoreExtreme(Value value, Value best, int sign);

} // namespace pigscope::functions
