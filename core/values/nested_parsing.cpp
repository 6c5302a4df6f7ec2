// The part of parsing.h that reads tuples, bags and maps.

#include "core/values/casts.h"
#include "core/values/parsing.h"
#include "core/values/value_text.h"

#include <map>

namespace pigscope::values {
namespace {

Value parseBoolean(Bytes text) {
    const QLatin1String word(text.data(), static_cast<qsizetype>(text.size()));
    const auto is = [&](const char* other) {
        return word.compare(QLatin1String(other), Qt::CaseInsensitive) == 0;
    };
    return is("true") || is("false") ? Value::boolean(is("true")) : Value();
}

size_t findOutsideBrackets(Bytes text, char mark) {
    int depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == mark && depth == 0)
            return at;
        if (Bytes("({[").find(text[at]) != Bytes::npos)
            ++depth;
        else if (Bytes(")}]").find(text[at]) != Bytes::npos)
            depth = std::max(depth - 1, 0);
    }
    return Bytes::npos;
}

/// Reads tuples, bags and maps. Their text has no escapes.
class NestedParser {
public:
    NestedParser(Arena& arena, Untyped untyped) : m_arena(arena), m_untyped(untyped) {}

    [[nodiscard]] const std::vector<LostPart>& lostParts() const { return m_lost; }

    Value value(Bytes text, const Field& type, int depth = 0) {
        switch (type.type) {
        case DataType::Boolean: return parseBoolean(text);
        case DataType::Int: return parseWhole(text, Kind::Int);
        case DataType::Long: return parseWhole(text, Kind::Long);
        case DataType::Float: return parseReal(text, Kind::Float);
        case DataType::Double: return parseReal(text, Kind::Double);
        case DataType::CharArray: return parseCharArray(text, m_arena);
        case DataType::Tuple:
            return isDeclared(type) ? takeDeclared(text, type, depth) : tuple(text, type.fields, depth + 1);
        case DataType::Bag:
            return isDeclared(type) ? takeDeclared(text, type, depth) : bag(text, type.fields, depth + 1);
        case DataType::Map: return map(text, type.fields.value(0), depth + 1);
        case DataType::Null: return {};
        case DataType::Unknown:
            if (m_untyped == Untyped::AreLiterals)
                return literal(text, depth);
            [[fallthrough]];
        default: return Value::byteArray(text);
        }
    }

private:
    /// What is between the brackets, cut at the commas that are in no further brackets.
    static std::optional<std::vector<Bytes>> membersOf(Bytes text, char open, char close) {
        text = trimmed(text);
        if (text.size() < 2 || text.front() != open || text.back() != close)
            return std::nullopt;
        text = text.substr(1, text.size() - 2);
        std::vector<Bytes> members;
        for (Bytes rest = text; !text.empty();) {
            const std::optional<Bytes> member = takeUpTo(rest, ',', true);
            members.push_back(member.value_or(rest));
            if (!member)
                break;
        }
        return members;
    }

    Value member(Bytes text, const Field& type, int depth) {
        if (text.empty())
            return {};
        const Value parsed = value(text, type, depth);
        if (parsed.isNull())
            m_lost.push_back({text, type});
        return parsed;
    }

    [[nodiscard]] bool isDeclared(const Field& type) const {
        return m_untyped == Untyped::StayBytes && !type.fields.isEmpty() &&
               (type.type == DataType::Tuple || type.type == DataType::Bag);
    }

    /// Takes the text before the first `mark` off `rest`, with the mark. Brackets count only where `nests`.
    static std::optional<Bytes> takeUpTo(Bytes& rest, char mark, bool nests = false) {
        const size_t end = nests ? findOutsideBrackets(rest, mark) : rest.find(mark);
        if (end == Bytes::npos)
            return std::nullopt;
        return std::exchange(rest, rest.substr(end + 1)).substr(0, end);
    }

    /// In data, a schema says where a field ends, and brackets do not: `(1,Smith, John)` has two fields if two
    /// are declared.
    Value takeDeclared(Bytes& rest, const Field& type, int depth) {
        if (type.type == DataType::Tuple)
            return takeRow(rest, type.fields, depth + 1);
        if (!takeUpTo(rest, '{'))
            return {};
        std::vector<Value> tuples;
        for (size_t next = rest.find_first_of("(}"); next != Bytes::npos; next = rest.find_first_of("(}")) {
            if (const Bytes between = rest.substr(0, next); between.find_first_not_of(", ") != Bytes::npos)
                m_lost.push_back({between, {.type = DataType::Tuple, .fields = type.fields}});
            if (rest[next] == '}') {
                rest.remove_prefix(next + 1);
                return m_arena.bagOf(m_arena.copy(tuples));
            }
            if (tuples.emplace_back(takeRow(rest, type.fields, depth + 1)).isNull())
                break;
        }
        return {};
    }

    Value takeRow(Bytes& rest, const Schema& columns, int depth) {
        if (!takeUpTo(rest, '('))
            return {};
        const std::span<Value> fields = m_arena.array<Value>(static_cast<size_t>(columns.size()));
        for (size_t index = 0; index < fields.size(); ++index) {
            const Field& column = columns[static_cast<qsizetype>(index)];
            const char end = index + 1 == fields.size() ? ')' : ',';
            const bool takesItself = isDeclared(column) && !rest.starts_with(end);
            fields[index] = takesItself ? takeDeclared(rest, column, depth) : Value();
            const std::optional<Bytes> text =
                takeUpTo(rest, end, kindOf(column.type) >= Kind::Map && !takesItself);
            if (!text || (takesItself && fields[index].isNull()))
                return {};
            if (!takesItself)
                fields[index] = member(*text, column, depth);
        }
        return Value::tuple(fields);
    }

    Value tuple(Bytes text, const Schema& columns, int depth) {
        const auto members = membersOf(text, '(', ')');
        if (!members)
            return {};
        const std::span<Value> fields =
            m_arena.array<Value>(columns.isEmpty() ? members->size() : static_cast<size_t>(columns.size()));
        for (size_t index = 0; index < fields.size(); ++index) {
            fields[index] = member(index < members->size() ? (*members)[index] : Bytes(),
                                   columns.value(static_cast<qsizetype>(index)), depth);
        }
        return Value::tuple(fields);
    }

    Value bag(Bytes text, const Schema& columns, int depth) {
        const auto members = membersOf(text, '{', '}');
        if (!members)
            return {};
        std::vector<Value> tuples;
        for (const Bytes row : *members) {
            if (tuples.emplace_back(tuple(row, columns, depth)).isNull())
                return {};
        }
        return m_arena.bagOf(m_arena.copy(tuples));
    }

    Value map(Bytes text, const Field& valueType, int depth) {
        const auto members = membersOf(text, '[', ']');
        if (!members)
            return {};
        std::vector<Value> entries;
        for (const Bytes entry : *members) {
            const size_t mark = entry.find('#');
            if (mark == Bytes::npos)
                return {};
            entries.push_back(parseCharArray(entry.substr(0, mark), m_arena));
            entries.push_back(member(entry.substr(mark + 1), valueType, depth));
        }
        return makeMap(entries, m_arena);
    }

    /// A literal is a number only if the number prints the same, so `007` stays text.
    Value literal(Bytes text, int depth) {
        constexpr int deepest = 100;
        for (const DataType type : {DataType::Int, DataType::Long, DataType::Double, DataType::Boolean,
                                    DataType::Tuple, DataType::Bag, DataType::Map}) {
            const Value parsed = depth < deepest ? value(text, {.type = type}, depth) : Value();
            if (!parsed.isNull() && (parsed.kind() >= Kind::Map || textOf(parsed) == toQString(text)))
                return parsed;
        }
        return parseCharArray(text, m_arena);
    }

    Arena& m_arena;
    Untyped m_untyped;
    std::vector<LostPart> m_lost;
};

uint32_t javaHash(Bytes key) {
    uint32_t hash = 0;
    for (const QChar unit : toQString(key))
        hash = 31 * hash + unit.unicode();
    return hash ^ hash >> 16;
}

} // namespace

Value parseValue(Bytes text, const Field& type, Arena& arena, Untyped untyped, std::vector<LostPart>* lost) {
    NestedParser parser(arena, untyped);
    const Value value = parser.value(text, type);
    if (lost && !value.isNull())
        *lost = parser.lostParts();
    return value;
}

Value makeMap(Row entries, Arena& arena) {
    struct Entry {
        Value key;
        Value value;
        uint32_t hash = 0;
    };
    std::vector<Entry> distinct;
    std::map<Bytes, size_t> positions;
    for (size_t at = 0; at + 1 < entries.size(); at += 2) {
        const auto [position, isNew] = positions.emplace(entries[at].text(), distinct.size());
        if (isNew)
            distinct.push_back({entries[at], {}, javaHash(entries[at].text())});
        distinct[position->second].value = entries[at + 1];
    }
    size_t buckets = 16;
    while (distinct.size() > buckets / 4 * 3)
        buckets *= 2;
    std::ranges::stable_sort(distinct, {}, [&](const Entry& entry) { return entry.hash % buckets; });
    const std::span<Value> ordered = arena.array<Value>(2 * distinct.size());
    for (size_t entry = 0; entry < distinct.size(); ++entry) {
        ordered[2 * entry] = distinct[entry].key;
        ordered[2 * entry + 1] = distinct[entry].value;
    }
    return Value::map(ordered);
}

} // namespace pigscope::values
