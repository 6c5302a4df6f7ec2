#include "core/values/parsing.h"

#include "core/values/value_text.h"

#include <charconv>
#include <cmath>

namespace pigscope::values {
namespace {

Bytes withoutSuffix(Bytes text, Bytes letters) {
    return !text.empty() && letters.find(text.back()) != Bytes::npos ? text.substr(0, text.size() - 1) : text;
}

Bytes withoutPlus(Bytes text) {
    return text.size() > 1 && text[0] == '+' && text[1] != '-' ? text.substr(1) : text;
}

template <typename Real>
std::optional<Real> readReal(Bytes text) {
    text = withoutPlus(trimmed(text));
    const Bytes size = text.starts_with('-') ? text.substr(1) : text;
    const bool isWord = size == "NaN" || size == "Infinity";
    if (size.empty() || !(isWord || size[0] == '.' || (size[0] >= '0' && size[0] <= '9')))
        return std::nullopt;
    text = withoutSuffix(text, "dDfF");
    Real number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (end != text.end() || error == std::errc::invalid_argument)
        return std::nullopt;
    if (error == std::errc::result_out_of_range) {
        const bool tiny = size.find("e-") != Bytes::npos || size.find("E-") != Bytes::npos ||
                          (size.find_first_of("eE") == Bytes::npos && size[size.find_first_not_of('0')] == '.');
        number = std::copysign(tiny ? Real{0} : std::numeric_limits<Real>::infinity(),
                               text[0] == '-' ? Real{-1} : Real{1});
    }
    return number;
}

} // namespace

Bytes trimmed(Bytes text) {
    while (!text.empty() && static_cast<uint8_t>(text.front()) <= ' ')
        text.remove_prefix(1);
    while (!text.empty() && static_cast<uint8_t>(text.back()) <= ' ')
        text.remove_suffix(1);
    return text;
}

Value parseLooseWhole(Bytes text, Kind kind) {
    const Bytes digits = withoutPlus(kind == Kind::Long ? withoutSuffix(trimmed(text), "lL") : trimmed(text));
    int64_t number = 0;
    if (const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
        end != digits.end() || error != std::errc()) {
        const std::optional<double> real = readReal<double>(text);
        if (!real || !(std::abs(*real) < 0x1p63))
            return {};
        number = static_cast<int64_t>(*real);
    }
    if (kind == Kind::Long)
        return Value::int64(number);
    return number == static_cast<int32_t>(number) ? Value::int32(static_cast<int32_t>(number)) : Value();
}

Value parseReal(Bytes text, Kind kind) {
    if (kind == Kind::Float) {
        const std::optional<float> number = readReal<float>(text);
        return number ? Value::float32(*number) : Value();
    }
    const std::optional<double> number = readReal<double>(text);
    return number ? Value::float64(*number) : Value();
}

Bytes repairedUtf8(Bytes text, Arena& arena) {
    if (QByteArrayView(text.data(), static_cast<qsizetype>(text.size())).isValidUtf8())
        return text;
    return arena.copy(bytesOf(toQString(text).toUtf8()));
}

} // namespace pigscope::values
