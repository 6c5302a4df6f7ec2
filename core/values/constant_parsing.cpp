// The part of parsing.h that reads the constants of a plan, as Pig prints them.

#include "core/values/parsing.h"
#include "core/values/value_text.h"

namespace pigscope::values {
namespace {

/// What is between the brackets, cut at the commas that are in no further brackets.
std::optional<std::vector<Bytes>> membersOf(Bytes text, char open, char close) {
    text = trimmed(text);
    if (text.size() < 2 || text.front() != open || text.back() != close)
        return std::nullopt;
    text = text.substr(1, text.size() - 2);
    std::vector<Bytes> members;
    for (size_t end = 0; !text.empty() || (!members.empty() && end != Bytes::npos);) {
        end = findOutsideBrackets(text, ",");
        members.push_back(text.substr(0, end));
        text = end == Bytes::npos ? Bytes() : text.substr(end + 1);
    }
    return members;
}

class ConstantParser {
public:
    explicit ConstantParser(Arena& arena) : m_arena(arena) {}

    Value value(Bytes text, const Field& type, int depth) {
        switch (type.type) {
        case DataType::Tuple: return tuple(text, type.fields, depth + 1);
        case DataType::Bag: return bag(text, type.fields, depth + 1);
        case DataType::Map: return map(text, type.fields.value(0), depth + 1);
        case DataType::Unknown: return untyped(text, depth);
        default: return parseValue(text, type, m_arena);
        }
    }

private:
    Value member(Bytes text, const Field& type, int depth) {
        return text.empty() ? Value() : value(text, type, depth);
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

    /// It is a number only if the number prints the same, so `007` stays text.
    Value untyped(Bytes text, int depth) {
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
};

} // namespace

Value parseConstant(Bytes text, const Field& type, Arena& arena) {
    return ConstantParser(arena).value(text, type, 0);
}

} // namespace pigscope::values
