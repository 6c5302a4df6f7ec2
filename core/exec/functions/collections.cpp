// Functions that make and take apart tuples, bags and maps.

#include "core/exec/functions/builtins.h"
#include "core/values/casts.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/parsing.h"
#include "core/values/value_text.h"

#include <set>

namespace pigscope::exec {
namespace {

Value sizeOf(Call& call) {
    const Value value = call[0];
    switch (value.kind()) {
    case Kind::ByteArray: return Value::int64(std::ssize(value.text()));
    case Kind::CharArray: return Value::int64(call.string(0).size());
    case Kind::Map: return Value::int64(std::ssize(value.fields()) / 2);
    case Kind::Tuple: return Value::int64(std::ssize(value.fields()));
    case Kind::Bag: return Value::int64(value.bag().count);
    default: return Value::int64(1);
    }
}

Value isEmptyCollection(Call& call) {
    return Value::boolean(sizeOf(call).whole() == 0);
}

Value toTuple(Call& call) {
    return Value::tuple(call.arena.copy(call.arguments));
}

Value toBag(Call& call) {
    std::vector<Value> tuples;
    for (const Value argument : call.arguments)
        tuples.push_back(argument.is(Kind::Tuple) ? argument : call.arena.tuple({argument}));
    return call.arena.bagOf(call.arena.copy(tuples));
}

/// The fields of all the bag's rows, one after another.
std::vector<Value> fieldsOfBag(Call& call) {
    std::vector<Value> fields;
    if (!call[0].is(Kind::Bag))
        return fields;
    forEachRow(call[0].bag(), [&](Row row) {
        for (const Value field : row)
            fields.push_back(deepCopy(field, call.arena));
    });
    return fields;
}

Value toMap(Call& call) {
    std::vector<Value> entries = call.arguments.size() == 1
                                     ? fieldsOfBag(call)
                                     : std::vector(call.arguments.begin(), call.arguments.end());
    for (size_t key = 0; key < entries.size(); key += 2)
        entries[key] = Value::charArray(toCharArray(entries[key], call.arena));
    return call[0].isNull() || entries.size() % 2 != 0 ? Value() : makeMap(entries, call.arena);
}

Value bagToTuple(Call& call) {
    return call.tupleOf(fieldsOfBag(call));
}

Value bagToString(Call& call) {
    const Bytes delimiter = call.arguments.size() > 1 ? call.text(1) : "_";
    Buffer text;
    for (const Value field : fieldsOfBag(call)) {
        // As in Pig, empty texts at the start get no delimiter.
        if (!text.view().empty())
            text.append(delimiter);
        appendText(field.isNull() ? Value::charArray("null") : field, text);
    }
    return Value::charArray(call.arena.copy(text.view()));
}

using ValueSet =
    std::set<Value, decltype([](Value left, Value right) { return compareValues(left, right) < 0; })>;

ValueSet rowSetOf(Value bag, Arena& arena) {
    ValueSet rows;
    if (bag.is(Kind::Bag))
        forEachRow(bag.bag(), [&](Row row) { rows.insert(deepCopy(Value::tuple(row), arena)); });
    return rows;
}

/// The rows of the first bag that the second lacks, and if `Symmetric` the reverse too.
template <bool Symmetric>
Value bagDifference(Call& call) {
    if (Symmetric && !call[0].is(Kind::Bag))
        return compareValues(call[0], call[1]) == 0 ? call.bagOfSingles({})
                                                    : call.bagOfSingles({call[0], call[1]});
    const ValueSet first = rowSetOf(call[0], call.arena);
    const ValueSet second = rowSetOf(call[1], call.arena);
    std::vector<Value> rows;
    std::ranges::set_difference(first, second, std::back_inserter(rows), first.key_comp());
    if (Symmetric)
        std::ranges::set_difference(second, first, std::back_inserter(rows), first.key_comp());
    return call.arena.bagOf(call.arena.copy(rows));
}

/// `Side` is 0 for the keys and 1 for the values.
template <size_t Side, bool Distinct>
Value mapMembers(Call& call) {
    const Value map = castValue(call[0], {.type = DataType::Map}, call.arena);
    if (map.isNull())
        return {};
    std::vector<Value> members;
    ValueSet seen;
    for (size_t at = Side; at < map.fields().size(); at += 2) {
        if (!Distinct || seen.insert(map.fields()[at]).second)
            members.push_back(map.fields()[at]);
    }
    return call.bagOfSingles(members);
}

/// One row of CUBE or ROLLUP. `kept` says which dimensions stay; a null one is "unknown", as null means "all".
template <typename Kept>
Value dimensionsRow(Call& call, Kept kept) {
    const Value all = call.setting().isEmpty() ? Value() : call.result(call.setting());
    std::vector<Value> fields;
    for (size_t at = 0; at < call.arguments.size(); ++at)
        fields.push_back(!kept(at) ? all : call[at].isNull() ? Value::charArray("unknown") : call[at]);
    return call.tupleOf(fields);
}

Value cubeDimensions(Call& call) {
    std::vector<Value> rows;
    for (size_t dropped = 0; dropped < size_t{1} << call.arguments.size(); ++dropped)
        rows.push_back(dimensionsRow(call, [&](size_t at) { return (dropped >> at & 1) == 0; }));
    return call.arena.bagOf(call.arena.copy(rows));
}

Value rollupDimensions(Call& call) {
    std::vector<Value> rows;
    for (size_t kept = call.arguments.size() + 1; kept-- > 0;)
        rows.push_back(dimensionsRow(call, [&](size_t at) { return at < kept; }));
    return call.arena.bagOf(call.arena.copy(rows));
}

} // namespace

std::vector<Builtin> collectionFunctions() {
    constexpr auto any = Builtin::anyNumber;
    constexpr auto takesNulls = Builtin::Nulls::AreArguments;
    return {
        {"SIZE", sizeOf},
        {"IsEmpty", isEmptyCollection},
        {"TOTUPLE", toTuple, 0, any, takesNulls},
        {"TOBAG", toBag, 0, any, takesNulls},
        {"TOMAP", toMap, 1, any, takesNulls},
        {"BagToTuple", bagToTuple},
        {"BagToString", bagToString, 1, 2},
        {"DIFF", bagDifference<true>, 2, 2, takesNulls},
        {"SUBTRACT", bagDifference<false>, 2, 2, takesNulls},
        {"KEYSET", mapMembers<0, false>},
        {"VALUELIST", mapMembers<1, false>},
        {"VALUESET", mapMembers<1, true>},
        {"CubeDimensions", cubeDimensions, 1, 20, takesNulls},
        {"RollupDimensions", rollupDimensions, 1, any, takesNulls},
    };
}

} // namespace pigscope::exec
