#include "core/functions/builtins/decimal_rounding.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace pigscope::functions {
namespace {

/// `dropped` is the digits that are cut off, and does not end in 0.
bool roundsAwayFromZero(Rounding mode, bool negative, char lastKept, std::string_view dropped) {
    switch (mode) {
    case Rounding::Up: return true;
    case Rounding::Down: return false;
    case Rounding::Ceiling: return !negative;
    case Rounding::Floor: return negative;
    case Rounding::HalfUp: return dropped >= "5";
    case Rounding::HalfDown: return dropped > "5";
    case Rounding::HalfEven: return dropped > "5" || (dropped == "5" && lastKept % 2 == 1);
    }
    return false;
}

} // namespace

std::string roundedDecimal(double number, int digits, Rounding mode) {
    std::array<char, 400> room{};
    std::string text(room.data(),
                     std::to_chars(room.begin(), room.end(), std::abs(number), std::chars_format::fixed).ptr);
    const size_t places = text.size() - std::min(text.find('.') + 1, text.size());
    const size_t fraction = text.find('.') == std::string::npos ? 0 : places;
    std::erase(text, '.');

    // Zeros on both sides leave room for any cut, and for a carry.
    const auto after = static_cast<size_t>(std::max(digits, 0));
    const auto before = static_cast<size_t>(std::max(-digits, 0));
    text = std::string(before + 1, '0') + text + std::string(after, '0');
    const size_t kept = text.size() - fraction - before;
    const std::string dropped = text.substr(kept, std::max(text.find_last_not_of('0') + 1, kept) - kept);
    text.resize(kept);
    if (!dropped.empty() && roundsAwayFromZero(mode, number < 0, text.back(), dropped)) {
        const size_t carried = text.find_last_not_of('9');
        ++text[carried];
        std::fill(text.begin() + static_cast<ptrdiff_t>(carried) + 1, text.end(), '0');
    }

    const bool isZero = text.find_first_not_of('0') == std::string::npos;
    text += std::string(before, '0');
    text.erase(0, std::min(text.find_first_not_of('0'), text.size() - after - 1));
    if (after > 0)
        text.insert(text.size() - after, ".");
    return number < 0 && !isZero ? '-' + text : text;
}

} // namespace pigscope::functions
