#pragma once

#include "core/exec/shuffle/record.h"
#include "core/exec/values.h"

#include <algorithm>
#include <array>
#include <string>

namespace pigscope::exec {

/// A set of encoded keys that may claim to hold one that it does not, and never denies one that it does.
/// It has the size and the number of hashes that Pig's has by default.
class BloomFilter {
public:
    void add(Bytes key) {
        for (const size_t bit : bitsOf(key))
            m_bits[bit / 8] = static_cast<char>(m_bits[bit / 8] | 1 << bit % 8);
    }

    /// Takes in the `bits` of another.
    void merge(Bytes bits) {
        for (size_t at = 0; at < std::min(bits.size(), m_bits.size()); ++at)
            m_bits[at] = static_cast<char>(m_bits[at] | bits[at]);
    }

    [[nodiscard]] bool mayHold(Bytes key) const {
        return std::ranges::all_of(bitsOf(key),
                                   [&](size_t bit) { return (m_bits[bit / 8] & 1 << bit % 8) != 0; });
    }

    [[nodiscard]] Bytes bits() const { return m_bits; }

private:
    static constexpr size_t bitCount = size_t{1} << 23;

    static std::array<size_t, 3> bitsOf(Bytes key) {
        const uint64_t hash = hashOf(key);
        return {hash % bitCount, (hash >> 20) % bitCount, (hash >> 41) % bitCount};
    }

    std::string m_bits = std::string(bitCount / 8, '\0');
};

/// A filter travels as a row of one field.
inline Bytes bloomBitsIn(Row row) {
    return row.size() == 1 && row.front().is(Kind::ByteArray) ? row.front().text() : Bytes();
}

} // namespace pigscope::exec
