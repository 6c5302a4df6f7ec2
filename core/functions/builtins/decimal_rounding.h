#pragma once

#include <string>

namespace pigscope::functions {

/// Java's rounding modes, by the numbers that ROUND_TO takes.
enum class Rounding { Up, Down, Ceiling, Floor, HalfUp, HalfDown, HalfEven };

/// Rounds the digits that the number prints with, not its binary value, so 2.675 is a tie.
/// The number is finite. Negative `digits` round to tens, hundreds and so on.
std::string roundedDecimal(double number, int digits, Rounding mode);

} // namespace pigscope::functions
