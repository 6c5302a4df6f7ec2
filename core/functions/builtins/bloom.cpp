// BuildBloom and Bloom. A filter has Hadoop's bytes and hashes, so the same strangers pass it as in Pig.

#include "core/base/wording.h"
#include "core/functions/builtins/bloom_hashes.h"
#include "core/functions/builtins/partials.h"
#include "core/functions/families.h"
#include "core/values/casts.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

#include <QtEndian>

#include <cmath>
#include <numbers>

namespace pigscope::functions {
namespace {

/// What stands before a filter's bits.
struct BloomLayout {
    static constexpr size_t size = 13;
    /// Each row is hashed so many times, so a damaged filter must not ask for millions.
    static constexpr int32_t mostHashes = 1000;

    int32_t hashes = 0;
    bool isMurmur = false;
    int32_t bits = 0;

    [[nodiscard]] bool isSound() const { return hashes > 0 && hashes <= mostHashes && bits > 0; }
    [[nodiscard]] size_t wholeSize() const { return size + (static_cast<size_t>(bits) + 7) / 8; }

    static std::optional<BloomLayout> of(Bytes filter) {
        if (filter.size() < size || qFromBigEndian<int32_t>(filter.data()) != -1)
            return std::nullopt;
        const BloomLayout layout{qFromBigEndian<int32_t>(&filter[4]), filter[8] == 1,
                                 qFromBigEndian<int32_t>(&filter[9])};
        return layout.isSound() && filter.size() >= layout.wholeSize() ? std::optional(layout) : std::nullopt;
    }

    [[nodiscard]] std::span<char> emptyFilter(Arena& arena) const {
        const std::span<char> filter = arena.array<char>(wholeSize());
        std::ranges::fill(filter, 0);
        qToBigEndian<int32_t>(-1, filter.data());
        qToBigEndian(hashes, &filter[4]);
        filter[8] = isMurmur ? 1 : 0;
        qToBigEndian(bits, &filter[9]);
        return filter;
    }
};

/// (hash, 'fixed', bits, hashes), or (hash, keys, share of strangers that pass).
std::optional<BloomLayout> layoutFrom(const QStringList& settings) {
    const QString hash = settings.value(0).toLower();
    BloomLayout layout{settings.value(3).toInt(), !hash.contains("jenkins"), settings.value(2).toInt()};
    if (settings.size() == 3) {
        const double keys = settings[1].toInt();
        const auto cutOff = [](double number) {
            return static_cast<int32_t>(toNumber(Value::float64(number), Kind::Int).whole());
        };
        layout.bits =
            cutOff(-keys * std::log(double{settings[2].toFloat()}) / (std::numbers::ln2 * std::numbers::ln2));
        layout.hashes = cutOff(0.7 * layout.bits / keys);
    }
    return layout.isSound() && (!layout.isMurmur || hash.contains("murmur")) ? std::optional(layout)
                                                                             : std::nullopt;
}

/// Gives the byte and the mask of each of a key's bits to `visit`.
template <typename Visit>
void forEachBit(const Call& call, const BloomLayout& layout, Row fields, Visit visit) {
    Buffer key;
    appendText(fields.size() == 1 ? fields.front() : Value::tuple(fields), key);
    if (key.empty())
        call.fail("cannot take a key that is null or empty");
    uint32_t hash = 0;
    for (int32_t round = 0; round < layout.hashes; ++round) {
        hash = (layout.isMurmur ? murmurHash : jenkinsHash)(key.view(), hash);
        const auto bit = static_cast<size_t>(std::abs(static_cast<int32_t>(hash) % layout.bits));
        visit(BloomLayout::size + bit / 8, 1 << bit % 8);
    }
}

/// A partial result is the filter, or for one row the tuple of its key, which is far smaller.
Value buildBloom(Call& call) {
    if (call.callee.part == Part::Initial)
        return call.arena.tuple({call.firstRowOf(0).value_or(Value())});
    const std::optional<BloomLayout> layout = call.kept("", [&] { return layoutFrom(call.settings()); });
    if (!layout)
        call.fail("must be defined with jenkins or murmur, and then with a number of keys and a rate of false "
                  "positives, or with 'fixed', a size and a number of hashes");
    const std::span<char> filter = layout->emptyFilter(call.arena);
    const auto set = [&](size_t byte, int mask) { filter[byte] = static_cast<char>(filter[byte] | mask); };
    forEachRow(call.bag(0), [&](Row row) {
        const Value first = fieldOf(row, 0);
        if (!readsPartials(call) || first.is(Kind::Tuple))
            return forEachBit(call, *layout, readsPartials(call) ? first.fields() : row, set);
        for (size_t byte = 0; first.isText() && byte < std::min(first.text().size(), filter.size()); ++byte)
            set(byte, first.text()[byte]);
    });
    const Value bytes = Value::byteArray({filter.data(), filter.size()});
    return givesPartial(call) ? call.arena.tuple({bytes}) : bytes;
}

/// The filter is in the file that the constructor names, or else the first row's first argument.
Value passesBloom(Call& call) {
    const bool isInFile = !call.settings().isEmpty();
    const QByteArray& filter = call.kept("", [&] {
        const Bytes given = call[0].is(Kind::ByteArray) ? call[0].text() : Bytes();
        return isInFile ? call.host.storedBytes(call.setting()) : QByteArray(given.data(), std::ssize(given));
    });
    const std::optional<BloomLayout> layout = BloomLayout::of(bytesOf(filter));
    if (!layout)
        call.fail(phrase("needs what BuildBloom gives %1",
                         isInFile ? "in " + inQuotes(call.setting()) : "as its first argument"));
    bool passes = true;
    forEachBit(call, *layout, call.arguments.subspan(isInFile ? 0 : 1),
               [&](size_t byte, int mask) { passes = passes && (bytesOf(filter)[byte] & mask) != 0; });
    return Value::boolean(passes);
}

} // namespace

QList<Function> bloomFunctions() {
    return {
        {.name = "BuildBloom",
         .result = DataType::ByteArray,
         .body = buildBloom,
         .nulls = Nulls::ReachTheBody,
         .partClass = nestedPartClass,
         .mostSettings = 4},
        {.name = "Bloom",
         .result = DataType::Boolean,
         .body = passesBloom,
         .nulls = Nulls::ReachTheBody,
         .mayRunWhilePlanning = false,
         .mostSettings = 1},
    };
}

} // namespace pigscope::functions
