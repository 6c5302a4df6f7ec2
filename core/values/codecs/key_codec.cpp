#include "core/values/codecs/key_codec.h"

#include "core/values/codecs/row_codec.h"
#include "core/values/numbers/big_numbers.h"

#include <QtEndian>

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

namespace pigscope::values {
namespace {

constexpr uint64_t signBit = uint64_t{1} << 63;
constexpr uint32_t intSignBit = uint32_t{1} << 31;

/// Java's order of doubles: -0.0 before 0.0, and one NaN after everything.
uint64_t orderedBits(double number) {
    const auto bits = std::bit_cast<uint64_t>(std::isnan(number) ? std::fabs(std::nan("")) : number);
    return (bits & signBit) != 0 ? ~bits : bits | signBit;
}

double fromOrderedBits(uint64_t bits) {
    return std::bit_cast<double>((bits & signBit) != 0 ? bits & ~signBit : ~bits);
}

/// UTF-16 puts the characters from U+E000 to U+FFFF last, and UTF-8 does not. So the two bytes that begin them
/// move up to values that UTF-8 never uses.
constexpr uint8_t firstLateByte = 0xee;
constexpr uint8_t lateByteShift = 8;

uint8_t inUtf16Order(char byte) {
    const auto value = static_cast<uint8_t>(byte);
    return (value & 0xfe) == firstLateByte ? static_cast<uint8_t>(value + lateByteShift) : value;
}

int compareCharArrays(Bytes left, Bytes right) {
    const auto [inLeft, inRight] = std::ranges::mismatch(left, right);
    return (inLeft == left.end() ? -1 : inUtf16Order(*inLeft)) -
           (inRight == right.end() ? -1 : inUtf16Order(*inRight));
}

/// Whether a key has the text as it is: ASCII, without bytes 0 and 1.
[[gnu::always_inline]] inline bool isPlainKeyText(Bytes text) {
    const auto oddBytesOf = [](uint64_t word) { return (word | (word - inEachByte(2))) & inEachByte(0x80); };
    if (text.size() < 8)
        return oddBytesOf(firstWordOf(text) | inEachByte(' ') << 8 * text.size()) == 0;
    uint64_t odd = oddBytesOf(firstWordOf(text));
    for (size_t end = text.size(); end > 8; end -= 8)
        odd |= oddBytesOf(loadNumber<uint64_t>(text.data() + end - 8));
    return odd == 0;
}

/// A zero byte ends the text, so bytes 0 and 1 inside it are written as 1 1 and 1 2.
void encodeKeyText(Bytes text, bool byUtf16, Buffer& out) {
    char* at = out.room(2 * text.size() + 1);
    if (isPlainKeyText(text)) [[likely]]
        return out.commit(putNumber(putBytes(at, text), '\0'));
    for (const char byte : text) {
        if (static_cast<int8_t>(byte) > 1) [[likely]] {
            *at++ = byte;
        } else if (static_cast<uint8_t>(byte) > 1) {
            *at++ = byUtf16 ? static_cast<char>(inUtf16Order(byte)) : byte;
        } else {
            *at++ = 1;
            *at++ = static_cast<char>(byte + 1);
        }
    }
    *at++ = 0;
    out.commit(at);
}

/// The sign, the place of the first digit, and the digits without the zeros at their end.
void encodeKeyDecimal(const Decimal& number, Buffer& out) {
    out.append(static_cast<char>(number.sign() + 1));
    if (number.isZero())
        return;
    const size_t start = out.size();
    out.commit(putNumber(out.room(8), qToBigEndian(static_cast<uint64_t>(number.magnitude()) ^ signBit)));
    out.append(number.significantDigits());
    out.append('\0');
    for (size_t at = start; number.isNegative && at < out.size(); ++at)
        out.data()[at] = static_cast<char>(~out.data()[at]);
}

void encodeKeyField(Value field, Buffer& out) {
    if (!field.is(Kind::CharArray))
        return encodeKey(field, out);
    out.append(static_cast<char>(Kind::CharArray));
    encodeKeyText(field.text(), true, out);
}

/// Shorter tuples, bags and maps come first.
void encodeKeyCount(size_t count, Buffer& out) {
    out.append(static_cast<char>(std::min<size_t>(count, 255)));
    if (count >= 255)
        out.commit(putNumber(out.room(4), qToBigEndian(static_cast<uint32_t>(count))));
}

/// Bags and maps have no order of their own, so their members are written sorted.
std::vector<std::string> sortedMembers(Value collection) {
    std::vector<std::string> members;
    Buffer member;
    const auto add = [&](Row fields) {
        member.clear();
        encodeKey(Value::tuple(fields), member);
        members.emplace_back(member.view());
    };
    if (collection.is(Kind::Bag))
        forEachRow(collection.bag(), add);
    for (size_t entry = 0; collection.is(Kind::Map) && entry < collection.fields().size(); entry += 2)
        add(collection.fields().subspan(entry, 2));
    std::ranges::sort(members);
    return members;
}

template <void (*Encode)(Value, Buffer&)>
void encodeDirected(Value key, bool ascending, Buffer& out) {
    const size_t start = out.size();
    Encode(key, out);
    for (size_t at = start; !ascending && at < out.size(); ++at)
        out.data()[at] = static_cast<char>(~out.data()[at]);
}

class KeyDecoder {
public:
    KeyDecoder(Bytes bytes, Arena& arena) : m_at(bytes.data()), m_end(m_at + bytes.size()), m_arena(arena) {}

    Value value() {
        // A descending value has all its bits inverted, its type included.
        m_inversion = static_cast<uint8_t>(*m_at) >= 0x80 ? 0xff : 0;
        switch (const auto kind = static_cast<Kind>(byte())) {
        case Kind::Null: return {};
        case Kind::Boolean: return Value::boolean(byte() != 0);
        case Kind::Int: return Value::int32(static_cast<int32_t>(number<uint32_t>() ^ intSignBit));
        case Kind::Long: return Value::int64(static_cast<int64_t>(number<uint64_t>() ^ signBit));
        case Kind::Float: return Value::float32(static_cast<float>(fromOrderedBits(number<uint64_t>())));
        case Kind::Double: return Value::float64(fromOrderedBits(number<uint64_t>()));
        case Kind::DateTime: return Value::dateTime({static_cast<int64_t>(number<uint64_t>() ^ signBit)});
        case Kind::BigInteger:
        case Kind::BigDecimal: return bigNumber(kind);
        case Kind::ByteArray: return Value::byteArray(text(Kind::ByteArray));
        case Kind::CharArray: return Value::charArray(text(Kind::CharArray));
        case Kind::Tuple: return Value::tuple(members());
        case Kind::Bag: return m_arena.bagOf(members());
        case Kind::Map: return map(members());
        }
        Q_UNREACHABLE();
    }

private:
    uint8_t byte() { return static_cast<uint8_t>(*m_at++) ^ m_inversion; }

    template <typename Number>
    Number number() {
        const auto bits = qFromBigEndian<Number>(std::exchange(m_at, m_at + sizeof(Number)));
        return m_inversion != 0 ? ~bits : bits;
    }

    Bytes text(Kind kind) {
        const Bytes rest(m_at, m_end);
        const Bytes written = rest.substr(0, rest.find(static_cast<char>(m_inversion)));
        if (m_inversion == 0 && isPlainKeyText(written)) {
            m_at += written.size() + 1;
            return m_arena.copy(written);
        }
        char* const start = m_arena.array<char>(written.size()).data();
        char* end = start;
        for (uint8_t next = byte(); next != 0; next = byte()) {
            const bool wasMoved = next >= firstLateByte + lateByteShift && kind == Kind::CharArray;
            *end++ = static_cast<char>(next == 1 ? byte() - 1 : wasMoved ? next - lateByteShift : next);
        }
        return {start, end};
    }

    Value bigNumber(Kind kind) {
        constexpr int64_t mostPlainZeros = 20;
        const uint8_t sign = byte();
        if (sign == 1)
            return Value::bigNumber(kind, "0");
        m_inversion = sign == 0 ? static_cast<uint8_t>(~m_inversion) : m_inversion;
        const auto magnitude = static_cast<int64_t>(number<uint64_t>() ^ signBit);
        Decimal decimal{sign == 0, std::string(text(Kind::ByteArray))};
        decimal.scale = std::ssize(decimal.digits) - magnitude;
        if (decimal.scale < 0 && (kind == Kind::BigInteger || decimal.scale >= -mostPlainZeros))
            decimal.digits.append(static_cast<size_t>(-std::exchange(decimal.scale, 0)), '0');
        return valueOf(decimal, kind, m_arena);
    }

    Row members() {
        const uint8_t shortCount = byte();
        const std::span<Value> values =
            m_arena.array<Value>(shortCount < 255 ? shortCount : number<uint32_t>());
        for (Value& member : values)
            member = value();
        return values;
    }

    Value map(Row pairs) {
        const std::span<Value> entries = m_arena.array<Value>(2 * pairs.size());
        for (size_t entry = 0; entry < entries.size(); ++entry)
            entries[entry] = pairs[entry / 2].fields()[entry % 2];
        return Value::map(entries);
    }

    const char* m_at;
    const char* m_end;
    Arena& m_arena;
    uint8_t m_inversion = 0;
};

template <typename T>
int orderOf(const T& left, const T& right) {
    return left < right ? -1 : right < left ? 1 : 0;
}

} // namespace

void encodeKey(Value key, Buffer& out) {
    char* at = out.room(9);
    *at++ = static_cast<char>(key.kind());
    out.commit(at);
    switch (key.kind()) {
    case Kind::Null: return;
    case Kind::Boolean: return out.append(static_cast<char>(key.whole()));
    case Kind::Int:
        return out.commit(putNumber(at, qToBigEndian(static_cast<uint32_t>(key.whole()) ^ intSignBit)));
    case Kind::Long:
        return out.commit(putNumber(at, qToBigEndian(static_cast<uint64_t>(key.whole()) ^ signBit)));
    case Kind::Float:
    case Kind::Double: return out.commit(putNumber(at, qToBigEndian(orderedBits(key.real()))));
    case Kind::DateTime:
        return out.commit(putNumber(at, qToBigEndian(static_cast<uint64_t>(key.moment().millis) ^ signBit)));
    case Kind::BigInteger:
    case Kind::BigDecimal: return encodeKeyDecimal(decimalOf(key), out);
    case Kind::ByteArray:
    case Kind::CharArray: return encodeKeyText(key.text(), false, out);
    case Kind::Tuple:
        encodeKeyCount(key.fields().size(), out);
        for (const Value field : key.fields())
            encodeKeyField(field, out);
        return;
    case Kind::Map:
    case Kind::Bag:
        const std::vector<std::string> members = sortedMembers(key);
        encodeKeyCount(members.size(), out);
        for (const std::string& member : members)
            out.append(member);
    }
}

void encodeKey(Value key, std::span<const bool> ascending, Buffer& out) {
    if (ascending.empty())
        return encodeKey(key, out);
    if (ascending.size() < 2 || !key.is(Kind::Tuple))
        return encodeDirected<encodeKey>(key, ascending.front(), out);
    out.append(static_cast<char>(Kind::Tuple));
    encodeKeyCount(key.fields().size(), out);
    for (size_t part = 0; part < key.fields().size(); ++part)
        encodeDirected<encodeKeyField>(key.fields()[part], ascending[std::min(part, ascending.size() - 1)],
                                       out);
}

void encodeSecondaryKey(Value key, std::span<const bool> ascending, Buffer& out) {
    if (key.is(Kind::Tuple))
        return encodeKey(key, ascending, out);
    encodeDirected<encodeKeyField>(key, ascending.empty() || ascending.front(), out);
}

Value decodeKey(Bytes bytes, Arena& arena) {
    return KeyDecoder(bytes, arena).value();
}

bool holdsSpelling(Value collection) {
    if (!collection.is(Kind::Bag))
        return std::ranges::any_of(collection.fields(), [](Value field) { return hasSpelling(field); });
    bool found = false;
    forEachRow(collection.bag(), [&](Row row) { found = found || std::ranges::any_of(row, hasSpelling); });
    return found;
}

int compareValues(Value left, Value right) {
    if (left.kind() != right.kind())
        return orderOf(left.kind(), right.kind());
    switch (left.kind()) {
    case Kind::Null: return 0;
    case Kind::Boolean:
    case Kind::Int:
    case Kind::Long: return orderOf(left.whole(), right.whole());
    case Kind::Float:
    case Kind::Double: return orderOf(orderedBits(left.real()), orderedBits(right.real()));
    case Kind::DateTime: return orderOf(left.moment().millis, right.moment().millis);
    case Kind::BigInteger:
    case Kind::BigDecimal: return compareDecimals(decimalOf(left), decimalOf(right));
    case Kind::ByteArray: return left.text().compare(right.text());
    case Kind::CharArray: return compareCharArrays(left.text(), right.text());
    case Kind::Tuple: {
        int order = orderOf(left.fields().size(), right.fields().size());
        for (size_t field = 0; order == 0 && field < left.fields().size(); ++field)
            order = compareValues(left.fields()[field], right.fields()[field]);
        return order;
    }
    case Kind::Map:
    case Kind::Bag:
        const std::vector<std::string> ofLeft = sortedMembers(left);
        const std::vector<std::string> ofRight = sortedMembers(right);
        return ofLeft.size() != ofRight.size() ? orderOf(ofLeft.size(), ofRight.size())
                                               : orderOf(ofLeft, ofRight);
    }
    Q_UNREACHABLE();
}

} // namespace pigscope::values
