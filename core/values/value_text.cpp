#include "core/values/value_text.h"

#include "core/base/wording.h"
#include "core/values/codecs/row_codec.h"
#include "core/values/dates/iso_dates.h"

#include <bit>
#include <charconv>
#include <cmath>

namespace pigscope::values {
namespace {

constexpr size_t longestNumber = 32;

/// Up to version 18, Java prints a large whole number with all digits but those that are surely noise.
template <typename Real>
void appendLargeWhole(Real size, Buffer& out) {
    const int noiseBits = std::ilogb(size) - std::numeric_limits<Real>::digits - 1;
    uint64_t unit = 1;
    while (noiseBits > 0 && unit * 10 <= uint64_t{1} << noiseBits)
        unit *= 10;
    const std::string digits = std::to_string((static_cast<uint64_t>(size) + unit / 2) / unit * unit);
    out.append(digits.substr(0, 1) + '.' + digits.substr(1, std::max<size_t>(digits.find_last_not_of('0'), 1)) +
               'E' + std::to_string(digits.size() - 1));
}

/// The fewest digits that give the number back: plain from 0.001 up to ten million, and else as `1.0E7`.
template <typename Real>
void appendReal(Real number, Buffer& out) {
    if (!std::isfinite(number))
        return out.append(std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
    const Real size = std::abs(number);
    if (size == 0 || (size >= static_cast<Real>(1e-3) && size < static_cast<Real>(1e7))) {
        char* const start = out.room(longestNumber);
        char* const end = std::to_chars(start, start + longestNumber, number, std::chars_format::fixed).ptr;
        out.commit(end);
        return out.append(std::find(start, end, '.') == end ? ".0" : "");
    }
    // Java gives the nearest two digits where one would do, which shows only here.
    if (size == std::numeric_limits<Real>::denorm_min())
        return out.append(
            Bytes(std::is_same_v<Real, float> ? "-1.4E-45" : "-4.9E-324").substr(number < 0 ? 0 : 1));
    if (size > 1 && size < static_cast<Real>(0x1p63) && size == std::floor(size)) {
        out.append(number < 0 ? "-" : "");
        return appendLargeWhole(size, out);
    }
    std::array<char, 2 * longestNumber> digits{};
    const Bytes text(digits.data(),
                     std::to_chars(digits.begin(), digits.end(), number, std::chars_format::scientific).ptr);
    const size_t mark = text.find('e');
    out.append(text.substr(0, mark));
    out.append(text.find('.') == Bytes::npos ? ".0E" : "E");
    out.append(text[mark + 1] == '-' ? "-" : "");
    out.append(text.substr(text.find_first_not_of('0', mark + 2)));
}

void appendBag(const Bag& bag, Buffer& out, const TextDrain& drain) {
    Bytes separator;
    out.append('{');
    forEachRow(bag, [&](Row row) {
        out.append(std::exchange(separator, ","));
        appendText(Value::tuple(row), out, drain);
        if (drain)
            drain();
    });
    out.append('}');
}

void appendMap(Row entries, Buffer& out) {
    out.append('[');
    for (size_t entry = 0; entry < entries.size(); entry += 2) {
        out.append(entry > 0 ? "," : "");
        appendFields(entries.subspan(entry, 2), '#', out);
    }
    out.append(']');
}

/// It needs room for the longest number.
[[gnu::always_inline]] inline char* putWhole(char* to, int64_t number) {
    const auto bits = static_cast<uint64_t>(number);
    if (bits >= 100'000'000)
        return std::to_chars(to, to + longestNumber, number).ptr;
    // Eight digits without a branch: the halves of one word are divided side by side, and then its quarters.
    const uint64_t fours = bits / 10'000 | bits % 10'000 << 32;
    const uint64_t hundreds = fours * 10'486 >> 20 & 0x0000007f0000007f;
    const uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = pairs * 103 >> 10 & 0x000f000f000f000f;
    const uint64_t digits = tens | (pairs - 10 * tens) << 8;
    const int zeros = std::countr_zero(digits | uint64_t{1} << 56) / 8;
    qToLittleEndian<quint64>((digits | inEachByte('0')) >> 8 * zeros, to);
    return to + 8 - zeros;
}

} // namespace

void appendText(Value value, Buffer& out, const TextDrain& drain) {
    switch (value.kind()) {
    case Kind::Null: return;
    case Kind::Boolean: return out.append(value.isTrue() ? "true" : "false");
    case Kind::Int:
    case Kind::Long: return out.commit(putWhole(out.room(longestNumber), value.whole()));
    case Kind::Float: return appendReal(static_cast<float>(value.real()), out);
    case Kind::Double: return appendReal(value.real(), out);
    case Kind::DateTime: return appendIsoDate(value.moment(), out);
    case Kind::BigInteger:
    case Kind::BigDecimal:
    case Kind::ByteArray:
    case Kind::CharArray: return out.append(value.text());
    case Kind::Map: return appendMap(value.fields(), out);
    case Kind::Bag: return appendBag(value.bag(), out, drain);
    case Kind::Tuple:
        out.append('(');
        appendFields(value.fields(), ',', out, drain);
        out.append(')');
    }
}

void appendFields(Row row, char delimiter, Buffer& out, const TextDrain& drain) {
    char* end = nullptr;
    for (const Value field : row) {
        if (field.isText()) {
            end = putBytes(out.room(field.text().size() + 1), field.text());
        } else if (field.isWhole()) {
            end = putWhole(out.room(longestNumber + 1), field.whole());
        } else {
            appendText(field, out, drain);
            end = out.room(1);
        }
        out.commit(putNumber(end, delimiter));
    }
    // The last field has no delimiter after it.
    if (end)
        out.commit(end);
}

QString textOf(Value value) {
    Buffer text;
    appendText(value, text);
    return toQString(text.view());
}

QString javaTextOf(Value value) {
    if (!value.is(Kind::Map))
        return value.isNull() ? "null" : textOf(value);
    QStringList entries;
    for (size_t at = 0; at < value.fields().size(); at += 2)
        entries << textOf(value.fields()[at]) + '=' + javaTextOf(value.fields()[at + 1]);
    return '{' + entries.join(", ") + '}';
}

QString described(Value value) {
    if (value.isNull() || value.kind() >= Kind::Map)
        return value.isNull() ? "null" : phrase("a %1", nameOf(value.kind()));
    const QString text = oneLine(textOf(value), 40);
    return phrase("the %1 %2", nameOf(value.kind()), value.isText() ? inQuotes(text) : text);
}

QStringList cellsOf(Row row) {
    QStringList cells;
    for (const Value field : row)
        cells << (field.isNull() ? QString() : QString("") + textOf(field));
    return cells;
}

QStringList abridgedCellsOf(Row row) {
    constexpr int64_t mostRows = 100;
    QStringList cells;
    for (const Value field : row) {
        if (!field.is(Kind::Bag) || field.bag().count <= mostRows) {
            cells << cellsOf({&field, 1});
            continue;
        }
        Bag start = field.bag();
        start.count = mostRows;
        cells << textOf(Value::bag(&start)).chopped(1) + ",…}";
    }
    return cells;
}

} // namespace pigscope::values
