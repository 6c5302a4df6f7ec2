#pragma once

#include <optional>
#include <string>
#include <string_view>

/// A biginteger as Java keeps it in bytes: big-endian, and as short as its sign allows.
namespace pigscope::storage {

/// Either way takes time by the square of the length, so both give nothing for a number with more.
inline constexpr size_t mostBinaryDigits = 100'000;

std::optional<std::string> twosComplementOf(std::string_view digits);
/// Empty if there are no bytes.
std::optional<std::string> digitsOfTwosComplement(std::string_view bytes);

} // namespace pigscope::storage
