#pragma once

#include "core/values/memory/arena.h"
#include "core/values/schema.h"

/// Text to values, as Pig's loaders read it. What does not convert gives null.
namespace pigscope::values {

/// A number with a fraction or with spaces around it is accepted, and loses them.
Value parseLooseWhole(Bytes text, Kind kind);

/// `kind` is Int or Long.
[[gnu::always_inline]] inline Value parseWhole(Bytes text, Kind kind) {
    if (text.empty() || text.size() > 8)
        return parseLooseWhole(text, kind);
    // All digits at once, with zeros before them: a loop would guess wrong where it ends.
    uint64_t digits = (firstWordOf(text) ^ inEachByte('0')) << 8 * (8 - text.size());
    if (((digits | (digits + inEachByte(0x80 - 10))) & inEachByte(0x80)) != 0)
        return parseLooseWhole(text, kind);
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    const auto number = static_cast<int32_t>(digits * 10'000 + (digits >> 32));
    return kind == Kind::Int ? Value::int32(number) : Value::int64(number);
}

/// `kind` is Float or Double.
Value parseReal(Bytes text, Kind kind);

/// The same for a cast from bytes, where a float first loses an F: `72 F` is 72.
inline Value parseRealBytes(Bytes text, Kind kind) {
    const bool hasSuffix = kind == Kind::Float && (text.ends_with('f') || text.ends_with('F'));
    return parseReal(text.substr(0, text.size() - (hasSuffix ? 1 : 0)), kind);
}
/// A cast from chararray, whose rules are not quite those for bytes: `12L` is null, and NaN is 0.
Value parseWholeString(Bytes text, Kind kind);
/// As Java's `valueOf` reads it: a whole number has no fraction and no spaces.
Value parseJavaNumber(Bytes text, Kind kind);

/// Java takes the digits of any script.
std::string withAsciiDigits(Bytes text);

/// The text with each broken UTF-8 sequence replaced, as Java does when it makes a string.
Bytes repairedUtf8(Bytes text, Arena& arena);

/// Whether it is anything but ASCII.
[[gnu::always_inline]] inline bool hasHighBytes(Bytes text) {
    uint64_t bits = firstWordOf(text);
    for (size_t end = text.size(); end > 8; end -= 8)
        bits |= loadNumber<uint64_t>(text.data() + end - 8);
    return (bits & inEachByte(0x80)) != 0;
}

[[gnu::always_inline]] inline Value parseCharArray(Bytes text, Arena& arena) {
    return Value::charArray(hasHighBytes(text) ? repairedUtf8(text, arena) : text);
}

/// Text inside a tuple, a bag or a map that became null.
struct LostPart {
    Bytes text;
    Field type;
};

/// Any type: `(1,2)`, `{(a),(b)}`, `[os#linux]`. Parts without a type stay bytes. It may point into the text.
Value parseValue(Bytes text, const Field& type, Arena& arena, std::vector<LostPart>* lost = nullptr);
/// A constant of a plan. A part without a type has that of its spelling, so `1` is an int.
Value parseConstant(Bytes text, const Field& type, Arena& arena);

/// The first of the marks that is in no brackets. A bracket that closes none ends the search.
size_t findOutsideBrackets(Bytes text, Bytes marks);

/// A map of the entries (key, value, key, value…) in the order in which a Java HashMap lists them.
/// The last of equal keys wins.
/// `capacity` is what the HashMap was made with, which changes that order.
Value makeMap(Row entries, Arena& arena, size_t capacity = 16);

/// Without the spaces and control characters that Java's `trim` removes.
Bytes trimmed(Bytes text);

} // namespace pigscope::values
