#include "core/storage/binary/twos_complement.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <vector>

namespace pigscope::storage {
namespace {

using Whole =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

constexpr uint8_t signBit = 0x80;

/// The bits of a negative number are those of -1 - number, inverted.
void invert(std::vector<uint8_t>& bytes) {
    for (uint8_t& byte : bytes)
        byte = static_cast<uint8_t>(~byte);
}

bool isTooLong(std::string_view digits) {
    return digits.size() - (digits.starts_with('-') ? 1 : 0) > mostBinaryDigits;
}

} // namespace

std::optional<std::string> twosComplementOf(std::string_view digits) {
    if (isTooLong(digits))
        return std::nullopt;
    const Whole number{std::string(digits)};
    std::vector<uint8_t> bytes;
    export_bits(number < 0 ? -1 - number : number, std::back_inserter(bytes), 8);
    if (bytes.front() >= signBit)
        bytes.insert(bytes.begin(), 0);
    if (number < 0)
        invert(bytes);
    return std::string(bytes.begin(), bytes.end());
}

std::optional<std::string> digitsOfTwosComplement(std::string_view bytes) {
    if (bytes.empty())
        return "";
    // A byte is worth more than two digits.
    if (bytes.size() > mostBinaryDigits / 2)
        return std::nullopt;
    std::vector<uint8_t> bits(bytes.begin(), bytes.end());
    const bool isNegative = bits.front() >= signBit;
    if (isNegative)
        invert(bits);
    Whole number;
    import_bits(number, bits.begin(), bits.end(), 8);
    const std::string digits = (isNegative ? -1 - number : number).str();
    return isTooLong(digits) ? std::nullopt : std::optional(digits);
}

} // namespace pigscope::storage
