// Functions that make and take apart tuples, bags and maps.

#include "core/base/wording.h"
#include "core/functions/call.h"
#include "core/functions/distinct_rows.h"
#include "core/functions/families.h"
#include "core/values/casts.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/parsing.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

#include <map>
#include <set>

namespace pigscope::functions {
namespace {

Value sizeOf(Call& call) {
    const Value value = call[0];
    // Only ConstantSize takes any type.
    switch (call.callee.parameter(0) == DataType::Unknown ? Kind::Int : value.kind()) {
    case Kind::ByteArray: return Value::int64(std::ssize(value.text()));
    case Kind::CharArray: return Value::int64(call.string(0).size());
    case Kind::Map: return Value::int64(std::ssize(value.fields()) / 2);
    case Kind::Tuple: return Value::int64(std::ssize(value.fields()));
    case Kind::Bag: return Value::int64(value.bag().count);
    default: return Value::int64(1);
    }
}

Value isEmptyCollection(Call& call) {
    const Value value = call[0];
    if (!value.is(Kind::Bag) && !value.is(Kind::Map))
        call.fail(phrase("needs a bag or a map, and got %1", described(value)));
    return Value::boolean(value.is(Kind::Bag) ? value.bag().count == 0 : value.fields().empty());
}

Value toTuple(Call& call) {
    return Value::tuple(call.arena.copy(call.arguments));
}

Result<Field> tupleShape(const Schema& arguments, const QStringList&) {
    return Field{.fields = arguments};
}

Value toBag(Call& call) {
    std::vector<Value> tuples;
    for (const Value argument : call.arguments)
        tuples.push_back(argument.is(Kind::Tuple) ? argument : call.arena.tuple({argument}));
    return call.arena.bagOf(call.arena.copy(tuples));
}

Result<Field> bagShape(const Schema& arguments, const QStringList&) {
    const Field first{{}, arguments.value(0).type, arguments.value(0).fields};
    if (first.type == DataType::Unknown)
        return Field();
    if (!std::ranges::all_of(arguments, [&](const Field& other) { return sameType(first, other); })) {
        const bool hasRows = std::ranges::any_of(arguments, [](const Field& each) {
            return each.type == DataType::Tuple || each.type == DataType::Unknown;
        });
        return hasRows ? Field() : Field{.fields = {{.type = DataType::ByteArray}}};
    }
    return Field{.fields = first.type == DataType::Tuple ? first.fields : Schema{first}};
}

/// The fields of all the bag's rows, one after another. `width` is what each row must have, if it matters.
std::vector<Value> fieldsOfBag(Call& call, std::optional<size_t> width = {}) {
    std::vector<Value> fields;
    forEachRow(call[0].bag(), [&](Row row) {
        if (width && row.size() != *width)
            call.fail(phrase("needs rows of %1 fields, and got one of %2", *width, row.size()));
        for (const Value field : row)
            fields.push_back(deepCopy(field, call.arena));
    });
    return fields;
}

Value toMap(Call& call) {
    const bool ofBag = call.arguments.size() < 2;
    if (ofBag && !call[0].is(Kind::Bag))
        return {};
    std::vector<Value> entries =
        ofBag ? fieldsOfBag(call, 2) : std::vector(call.arguments.begin(), call.arguments.end());
    if (entries.size() % 2 != 0)
        call.fail("has no value for its last key");
    for (size_t at = 0; at < entries.size(); at += 2) {
        if (call.isStrict && !entries[at].isNull() && !entries[at].is(Kind::CharArray))
            call.fail(phrase("needs keys of type chararray, and got %1", described(entries[at])));
        entries[at] = Value::charArray(toCharArray(entries[at], call.arena));
    }
    return makeMap(entries, call.arena);
}

Result<Field> mapShape(const Schema& arguments, const QStringList&) {
    const bool ofBag = arguments.size() == 1 && arguments.first().type == DataType::Bag;
    const Schema entries = ofBag ? arguments.first().fields : arguments;
    if (ofBag && entries.size() == 1)
        return failure({}, "takes a bag of two columns, the key and the value");
    bool isUniform = entries.size() > 1 && entries[1].type != DataType::ByteArray;
    for (qsizetype at = 3; at < entries.size(); at += 2)
        isUniform = isUniform && entries[at].type == entries[1].type;
    return isUniform ? Field{.fields = {{{}, entries[1].type, entries[1].fields}}} : Field();
}

Value bagToTuple(Call& call) {
    return call.tupleOf(fieldsOfBag(call));
}

Value bagToString(Call& call) {
    if (call[0].isNull())
        return {};
    const Bytes delimiter = call.arguments.size() > 1 ? call.required(1, "its delimiter").text() : "_";
    Buffer text;
    const auto append = [&](Value field) {
        // As in Pig, empty texts at the start get no delimiter.
        if (!text.view().empty())
            text.append(delimiter);
        if (field.is(Kind::Map))
            text.append(bytesOf(javaTextOf(field).toUtf8()));
        else
            appendText(field.isNull() ? Value::charArray("null") : field, text);
    };
    forEachRow(call[0].bag(), [&](Row row) { std::ranges::for_each(row, append); });
    return parseCharArray(call.arena.copy(text.view()), call.arena);
}

/// Some functions check their arguments themselves, and have none cast.
Result<Field> ifTypesAre(const Schema& arguments, const QList<DataType>& wanted, const Field& result = {}) {
    if (arguments.isEmpty() || arguments.size() > wanted.size())
        return failure({}, phrase("does not take %1", counted(arguments.size(), "argument")));
    for (qsizetype at = 0; at < arguments.size(); ++at) {
        if (arguments[at].type != wanted[at] && arguments[at].type != DataType::Unknown)
            return failure({}, phrase("takes a %1, not a value of type %2", wanted[at], arguments[at].type));
    }
    return result;
}

Result<Field> bagToTupleShape(const Schema& arguments, const QStringList&) {
    return ifTypesAre(arguments, {DataType::Bag});
}

Result<Field> bagToStringShape(const Schema& arguments, const QStringList&) {
    return ifTypesAre(arguments, {DataType::Bag, DataType::CharArray});
}

using ValueSet =
    std::set<Value, decltype([](Value left, Value right) { return compareValues(left, right) < 0; })>;

/// The rows of the first bag that the second lacks, and if `Symmetric` the reverse too.
template <bool Symmetric>
Value bagDifference(Call& call) {
    if (call.arguments.size() != 2)
        call.fail(phrase("does not take %1", counted(std::ssize(call.arguments), "argument")));
    if (Symmetric && !call.required(0, "its first argument").is(Kind::Bag))
        return compareValues(call[0], call[1]) == 0 ? call.bagOfSingles({})
                                                    : call.bagOfSingles({call[0], call[1]});
    if (Symmetric && !call[1].is(Kind::Bag))
        call.fail(phrase("cannot compare a bag with %1", described(call[1])));
    const auto addRowsNotIn = [&](size_t bag) {
        forEachDistinctRow(call.host, call.arguments, [&](Row row, std::span<const int64_t> counts) {
            if (counts[bag] == 0)
                call.host.addToResult(row);
        });
    };
    addRowsNotIn(1);
    if (Symmetric)
        addRowsNotIn(0);
    return call.host.resultRows();
}

/// `Side` is 0 for the keys and 1 for the values.
template <size_t Side, bool Distinct>
Value mapMembers(Call& call) {
    const Row entries = call[0].fields();
    std::vector<Value> members;
    ValueSet seen;
    for (size_t at = Side; at < entries.size(); at += 2) {
        if (!Distinct || seen.insert(entries[at]).second)
            members.push_back(entries[at]);
    }
    return call.bagOfSingles(members);
}

Result<Field> keysShape(const Schema& arguments, const QStringList&) {
    return ifTypesAre(arguments.mid(0, 1), {DataType::Map}, {.fields = {{.type = DataType::CharArray}}});
}

Result<Field> valuesShape(const Schema& arguments, const QStringList&) {
    const Field map = arguments.value(0);
    const Field untyped{.type = map.type == DataType::Unknown ? DataType::Unknown : DataType::ByteArray};
    return ifTypesAre(arguments.mid(0, 1), {DataType::Map}, {.fields = {map.fields.value(0, untyped)}});
}

/// A map from the text of each value to a bag of the keys that have it.
Value inverseMap(Call& call) {
    const Row entries = call[0].fields();
    std::vector<Value> inverse;
    std::map<Bytes, std::vector<Value>> keys;
    for (size_t at = 0; at < entries.size(); at += 2) {
        const Value value = entries[at + 1];
        if (value.isNull())
            call.fail("cannot make a key of null");
        if (value.is(Kind::Tuple) || value.is(Kind::Bag))
            call.fail(phrase("cannot make a key of %1", described(value)));
        const Value text = call.result(javaTextOf(value));
        std::vector<Value>& holders = keys[text.text()];
        if (holders.empty())
            inverse.insert(inverse.end(), {text, Value()});
        holders.push_back(entries[at]);
    }
    for (size_t at = 0; at < inverse.size(); at += 2)
        inverse[at + 1] = call.bagOfSingles(keys[inverse[at].text()]);
    return makeMap(inverse, call.arena, entries.size() / 2);
}

Result<Field> inverseShape(const Schema& arguments, const QStringList&) {
    return ifTypesAre(arguments.mid(0, 1), {DataType::Map});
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
    constexpr size_t mostDimensions = 20;
    if (call.arguments.size() > mostDimensions)
        cannotCompute(phrase("a CUBE has more dimensions than the limit of %1", mostDimensions));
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

Result<Field> dimensionsShape(const Schema& arguments, const QStringList&) {
    return Field{.name = "dimensions", .fields = arguments};
}

Value arity(Call& call) {
    return Value::int32(static_cast<int32_t>(call.arguments.size()));
}

} // namespace

QList<Function> collectionFunctions() {
    using enum DataType;
    constexpr Nulls seesNulls = Nulls::ReachTheBody;
    constexpr Misfits unchecked = Misfits::FailTheJob;
    return {
        {.name = "SIZE",
         .result = Long,
         .body = sizeOf,
         .signatures = {takes(ByteArray), takes(CharArray).by("StringSize", Long),
                        takes(Tuple).by("TupleSize", Long), takes(Bag).by("BagSize", Long),
                        takes(Map).by("MapSize", Long), takes(Int).by("ConstantSize", Long),
                        takes(Long).by("ConstantSize", Long), takes(Float).by("ConstantSize", Long),
                        takes(Double).by("ConstantSize", Long)}},
        {.name = "IsEmpty", .result = Boolean, .body = isEmptyCollection, .nulls = seesNulls},
        {.name = "ARITY", .result = Int, .body = arity, .nulls = seesNulls},
        {.name = "TOTUPLE", .result = Tuple, .body = toTuple, .nulls = seesNulls, .shape = tupleShape},
        {.name = "TOBAG", .result = Bag, .body = toBag, .nulls = seesNulls, .shape = bagShape},
        {.name = "TOMAP", .result = Map, .body = toMap, .nulls = seesNulls, .shape = mapShape},
        {.name = "BagToTuple",
         .result = Tuple,
         .body = bagToTuple,
         .signatures = {takes(Bag)},
         .misfits = unchecked,
         .needsBagSchema = true,
         .shape = bagToTupleShape},
        {.name = "BagToString",
         .result = CharArray,
         .body = bagToString,
         .signatures = {takes(Bag), takes(Bag, CharArray)},
         .nulls = seesNulls,
         .misfits = unchecked,
         .needsBagSchema = true,
         .shape = bagToStringShape},
        {.name = "DIFF", .result = Bag, .body = bagDifference<true>, .nulls = seesNulls},
        {"SUBTRACT", Bag, bagDifference<false>, {takes(Bag, Bag)}, seesNulls, unchecked},
        {.name = "KEYSET",
         .result = Bag,
         .body = mapMembers<0, false>,
         .signatures = {takes(Map)},
         .misfits = unchecked,
         .shape = keysShape},
        {.name = "VALUELIST",
         .result = Bag,
         .body = mapMembers<1, false>,
         .signatures = {takes(Map)},
         .misfits = unchecked,
         .shape = valuesShape},
        {.name = "VALUESET",
         .result = Bag,
         .body = mapMembers<1, true>,
         .signatures = {takes(Map)},
         .misfits = unchecked,
         .shape = valuesShape},
        {.name = "INVERSEMAP",
         .result = Map,
         .body = inverseMap,
         .signatures = {takes(Map)},
         .misfits = unchecked,
         .shape = inverseShape},
        {.name = "CubeDimensions",
         .result = Bag,
         .body = cubeDimensions,
         .nulls = seesNulls,
         .shape = dimensionsShape,
         .mostSettings = 1},
        {.name = "RollupDimensions",
         .result = Bag,
         .body = rollupDimensions,
         .nulls = seesNulls,
         .shape = dimensionsShape,
         .mostSettings = 1},
    };
}

} // namespace pigscope::functions
