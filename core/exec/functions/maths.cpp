#include "core/base/wording.h"
#include "core/exec/functions/builtins.h"
#include "core/exec/functions/decimal_rounding.h"
#include "core/values/casts.h"
#include "core/values/parsing.h"

#include <cmath>

namespace pigscope::exec {
namespace {

/// Untyped bytes are a double.
Value numberArgument(const Call& call) {
    return call[0].isNumber() ? call[0] : toNumber(call[0], Kind::Double);
}

template <double (*Function)(double)>
Value ofDouble(Call& call) {
    const Value number = numberArgument(call);
    return number.isNull() ? number : Value::float64(Function(number.real()));
}

Value absolute(Call& call) {
    const Value number = numberArgument(call);
    if (!number.isWhole())
        return number.isNull() ? number : toNumber(Value::float64(std::abs(number.real())), number.kind());
    const auto bits = static_cast<uint64_t>(number.whole());
    return toNumber(Value::int64(static_cast<int64_t>(number.whole() < 0 ? 0 - bits : bits)), number.kind());
}

/// Halves go up, also below zero. A float gives an int, and a double a long.
Value roundToWhole(Call& call) {
    const Value number = numberArgument(call);
    if (number.isNull())
        return number;
    const double below = std::floor(number.real());
    const bool givesInt =
        call.namedKind == Kind::Float || (call.namedKind == Kind::Null && number.is(Kind::Float));
    return toNumber(Value::float64(number.real() - below >= 0.5 ? below + 1 : below),
                    givesInt ? Kind::Int : Kind::Long);
}

Value roundToDigits(Call& call) {
    const Value number = numberArgument(call);
    const int64_t mode = call.whole(2, static_cast<int>(Rounding::HalfEven));
    if (mode < 0 || mode > static_cast<int>(Rounding::HalfEven))
        abortAt(call.op, phrase("ROUND_TO has no rounding mode %1", mode));
    if (number.isNull() || !std::isfinite(number.real()))
        return number;
    const auto digits = static_cast<int>(std::clamp<int64_t>(call.whole(1), -400, 400));
    return parseReal(roundedDecimal(number.real(), digits, static_cast<Rounding>(mode)),
                     number.is(Kind::Float) ? Kind::Float : Kind::Double);
}

Value randomFraction(Call& call) {
    return Value::float64(static_cast<double>(call.context.random() >> 11) * 0x1p-53);
}

} // namespace

std::vector<Builtin> mathFunctions() {
    return {
        {"ABS", absolute},
        {"ROUND", roundToWhole},
        {"ROUND_TO", roundToDigits, 2, 3},
        {"RANDOM", randomFraction, 0, Builtin::anyNumber, Builtin::Nulls::AreArguments},
        {"CEIL", ofDouble<std::ceil>},
        {"FLOOR", ofDouble<std::floor>},
        {"SQRT", ofDouble<std::sqrt>},
        {"CBRT", ofDouble<std::cbrt>},
        {"EXP", ofDouble<std::exp>},
        {"LOG", ofDouble<std::log>},
        {"LOG10", ofDouble<std::log10>},
        {"SIN", ofDouble<std::sin>},
        {"COS", ofDouble<std::cos>},
        {"TAN", ofDouble<std::tan>},
        {"ASIN", ofDouble<std::asin>},
        {"ACOS", ofDouble<std::acos>},
        {"ATAN", ofDouble<std::atan>},
        {"SINH", ofDouble<std::sinh>},
        {"COSH", ofDouble<std::cosh>},
        {"TANH", ofDouble<std::tanh>},
    };
}

} // namespace pigscope::exec
