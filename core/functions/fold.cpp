#include "core/functions/fold.h"

#include "core/values/casts.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/codecs/row_codec.h"

#include <cmath>

namespace pigscope::functions {

std::optional<Fold> Fold::of(const Callee& callee) {
    const std::optional<FoldStep> step = callee.function->fold;
    const Kind element = kindOf(callee.element);
    if (!step || (callee.part != Part::Initial && callee.part != Part::Intermediate) ||
        element >= Kind::BigInteger)
        return std::nullopt;
    return Fold(*step, element);
}

Fold::Fold(FoldStep step, Kind element)
    : m_step(step), m_element(element), m_firstKind(element == Kind::ByteArray ? Kind::Double : element),
      m_lastKind(m_firstKind) {
    if (step < FoldStep::Least) {
        m_firstKind = element <= Kind::Long ? Kind::Int : Kind::Float;
        m_lastKind = element <= Kind::Long ? Kind::Long : Kind::Double;
    }
}

size_t Fold::keepExtreme(Value term, Value& best, Arena& arena) const {
    if (!isMoreExtreme(term, best, m_step == FoldStep::Least ? -1 : 1))
        return 0;
    best = deepCopy(term, arena);
    return term.holdsText() ? term.text().size() + alignof(Value) : 0;
}

bool isMoreExtreme(Value value, Value best, int sign) {
    const auto isNaN = [](Value number) { return number.isNumber() && std::isnan(number.real()); };
    if (value.isNull() || value.kind() >= Kind::Map || isNaN(best))
        return false;
    return best.isNull() || isNaN(value) || compareValues(value, best) * sign > 0;
}

} // namespace pigscope::functions
