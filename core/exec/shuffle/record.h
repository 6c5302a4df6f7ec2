#pragma once

#include "core/exec/values.h"
#include "core/values/codecs/row_codec.h"
#include "core/values/memory/buffer.h"

#include <QtEndian>

namespace pigscope::exec {

/// A row on its way through a shuffle.
///
/// Its key is the encoded key and then one byte for the input. The three functions of the shuffle each look at
/// bytes only: the sort comparator at all of them, the partitioner and the grouping comparator at the key
/// alone.
struct ShuffleRecord {
    Bytes key;
    Bytes value;

    [[gnu::always_inline]] static ShuffleRecord parse(Bytes record) {
        const char* at = record.data();
        const Bytes key = takeSized(at);
        return {key, {at, record.data() + record.size()}};
    }
};

/// Where equal keys may print differently, a record's value goes on after its row, with the key as it was.
struct SpelledKey {
    static void append(Value key, Buffer& value) {
        encodeRow({&key, 1}, value);
        // Pig keeps the rules of a zone for a key that is one datetime, and for no other.
        if (key.is(Kind::DateTime))
            value.commit(putNumber(value.room(sizeof(uint16_t)), key.moment().zone.rules));
    }

    /// The key lasts as long as the arena's contents.
    static Value in(Bytes value, Arena& arena) {
        const char* at = value.data();
        for (uint32_t fields = takeLength(at); fields > 0; --fields)
            skipValue(at);
        const Value key = decodeRow(arena.copy(Bytes(at, value.data() + value.size())), arena).front();
        if (!key.is(Kind::DateTime))
            return key;
        const auto rules = loadNumber<uint16_t>(value.data() + value.size() - sizeof(uint16_t));
        return Value::dateTime({key.moment().millis, {key.moment().zone.offset, rules}});
    }
};

/// The last byte of a shuffle key.
struct InputByte {
    static constexpr int maxInputs = 127;
    static constexpr uint8_t nullFlag = 0x80;

    /// `position` is the input's place in the sort order, which is its index unless one input is streamed.
    static char make(int position, bool keyHoldsNull) {
        return static_cast<char>(position | (keyHoldsNull ? nullFlag : 0));
    }
    static size_t position(Bytes key) { return static_cast<uint8_t>(key.back()) & ~unsigned{nullFlag}; }
    static bool keyHoldsNull(Bytes key) { return (static_cast<uint8_t>(key.back()) & nullFlag) != 0; }
};

inline Bytes withoutInput(Bytes key) {
    return {key.data(), key.size() - 1};
}

/// With a secondary key, a record's key goes on after the input's byte: the secondary key, the size of all
/// before that, and the input's byte once more. Only the sort comparator looks that far.
struct SecondaryPart {
    /// Ends a key whose first `mainSize` bytes are the main key and the input's byte.
    static void close(Buffer& key, size_t mainSize) {
        const char input = key.data()[mainSize - 1];
        key.commit(putNumber(key.room(sizeof(uint32_t)), static_cast<uint32_t>(mainSize)));
        key.append(input);
    }

    /// The key as it would be without one.
    static Bytes cutOff(Bytes key) {
        return key.substr(0, qFromUnaligned<uint32_t>(&key.back() - sizeof(uint32_t)));
    }
};

/// The first eight bytes as a number that sorts as they do. Most comparisons need no more.
[[gnu::always_inline]] inline uint64_t prefixOf(Bytes key) {
    return qbswap<quint64>(firstWordOf(key));
}

[[gnu::always_inline]] inline bool sameBytes(Bytes left, Bytes right) {
    if (left.size() != right.size() || firstWordOf(left) != firstWordOf(right))
        return false;
    if (left.size() > 16)
        return left == right;
    const size_t last = left.size() - 8;
    return left.size() <= 8 ||
           loadNumber<uint64_t>(left.data() + last) == loadNumber<uint64_t>(right.data() + last);
}

/// The grouping comparator. A key that holds a null groups within its own input only.
[[gnu::always_inline]] inline bool sameGroup(Bytes left, Bytes right) {
    return InputByte::keyHoldsNull(left) ? left == right : sameBytes(withoutInput(left), withoutInput(right));
}

/// The same on every machine and in every run.
[[gnu::always_inline]] inline uint64_t hashOf(Bytes bytes) {
    uint64_t hash = bytes.size();
    for (size_t at = 0; at < bytes.size(); at += 8) {
        hash = (hash ^ prefixOf({bytes.data() + at, bytes.size() - at})) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash * 0xd6e8feb86659fd93;
}

[[gnu::always_inline]] inline int hashPartition(Bytes key, int partitions) {
    return static_cast<int>((hashOf(key) >> 32) * static_cast<uint64_t>(partitions) >> 32);
}

} // namespace pigscope::exec
