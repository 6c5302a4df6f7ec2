// datafu.pig.bags and datafu.pig.sets.

#include "core/base/wording.h"
#include "core/functions/call.h"
#include "core/functions/distinct_rows.h"
#include "core/functions/families.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

#include <limits>

namespace pigscope::functions {
namespace {

void addWithLastField(const Call& call, Row row, Value last) {
    const Arena::Mark mark = call.arena.mark();
    const std::span<Value> fields = call.arena.array<Value>(row.size() + 1);
    *std::uninitialized_copy(row.begin(), row.end(), fields.begin()) = last;
    call.host.addToResult(fields);
    call.arena.rewind(mark);
}

void addAllRows(const Call& call, const Bag& bag) {
    forEachRow(bag, [&](Row row) { call.host.addToResult(row); });
}

/// Nothing is known of the rows where nothing is known of the columns.
Field rowsWithLast(Schema columns, const Field& last) {
    return {.fields = columns.isEmpty() ? columns : columns << last};
}

Result<Field> rowsOfFirstBag(const Schema& arguments, const QStringList&) {
    return Field{.fields = arguments.value(0).fields};
}

Result<Field> firstBagWithItsName(const Schema& arguments, const QStringList&) {
    return arguments.value(0);
}

template <bool Backwards>
Value enumerateRows(Call& call) {
    const Bag& bag = call.bag(0);
    int64_t number = call.setting().toInt() + (Backwards ? bag.count - 1 : 0);
    forEachRow(bag,
               [&](Row row) { addWithLastField(call, row, Value::int64(Backwards ? number-- : number++)); });
    return call.host.resultRows();
}

Result<Field> enumeratedShape(const Schema& arguments, const QStringList&) {
    return rowsWithLast(arguments.value(0).fields, {"i", DataType::Long});
}

Value firstRowOrDefault(Call& call) {
    return call.firstRowOf(0).value_or(call[1]);
}

/// Of several bags, or of the bags in one.
Value concatenateBags(Call& call) {
    const auto add = [&](Value bag) {
        if (!bag.is(Kind::Bag))
            call.fail(phrase("needs bags, and got %1", described(bag)));
        addAllRows(call, bag.bag());
    };
    if (call.arguments.size() == 1)
        forEachRow(call.bag(0), [&](Row row) { add(fieldOf(row, 0)); });
    else
        std::ranges::for_each(call.arguments, add);
    return call.host.resultRows();
}

Result<Field> concatenatedShape(const Schema& arguments, const QStringList&) {
    return Field{.fields = (arguments.size() == 1 ? arguments.first().fields : arguments).value(0).fields};
}

template <bool AtStart>
Value addRowToBag(Call& call) {
    const Bag& bag = call.bag(0);
    const Row added = call.required(1, "its row").fields();
    if (AtStart)
        call.host.addToResult(added);
    addAllRows(call, bag);
    if (!AtStart)
        call.host.addToResult(added);
    return call.host.resultRows();
}

Value countEachRow(Call& call) {
    const bool flattens = call.setting().toLower() == "flatten";
    forEachDistinctRow(call.host, std::array{Value::bag(&call.bag(0))},
                       [&](Row row, std::span<const int64_t> counts) {
                           const Value whole = Value::tuple(row);
                           addWithLastField(call, flattens ? row : Row(&whole, 1),
                                            Value::int32(static_cast<int32_t>(counts[0])));
                       });
    return call.host.resultRows();
}

Result<Field> countedShape(const Schema& arguments, const QStringList& settings) {
    const Schema columns = arguments.value(0).fields;
    return rowsWithLast(
        settings.value(0).toLower() == "flatten" ? columns : Schema{{"tuple_schema", DataType::Tuple, columns}},
        {"count", DataType::Int});
}

/// The settings are the columns that count. One sort finds the rows, and another puts them back in order.
Value firstRowOfEachKey(Call& call) {
    constexpr int64_t all = std::numeric_limits<int64_t>::max();
    int64_t place = 0;
    std::vector<Value> key;
    forEachRow(call.bag(0), [&](Row row) {
        key.clear();
        for (const QString& column : call.settings())
            key.push_back(fieldOf(row, column.toUInt()));
        const std::array entry = {Value::tuple(key), Value::int64(place++), Value::tuple(row)};
        call.host.addToSort(Value::tuple(Row(entry).first(2)), true, entry);
    });
    KeptRow previous;
    forEachRow(call.host.sortedRows(all).bag(), [&](Row entry) {
        if (compareRows(entry.first(1), previous.row()) == 0)
            return;
        previous.keep(entry.first(1));
        call.host.addToSort(entry[1], true, entry[2].fields());
    });
    return call.host.sortedRows(all);
}

Value emptyForNull(Call& call) {
    return call[0].isNull() ? call.bagOf({}) : call.arena.bag(call.bag(0));
}

Value nullForEmpty(Call& call) {
    return call.bag(0).count == 0 ? Value() : call[0];
}

Value nullFieldsForEmpty(Call& call) {
    const auto width = static_cast<size_t>(call.declared.value(0).fields.size());
    if (call.bag(0).count == 0 && width == 0)
        call.fail("needs a bag that has a schema");
    return call.bag(0).count == 0 ? call.bagOf({call.tupleOf(std::vector<Value>(width))}) : call[0];
}

Value pairsOfRows(Call& call) {
    if (call[0].isNull())
        return call.bagOf({});
    int64_t passed = 0;
    forEachRow(call.bag(0), [&](Row first) {
        int64_t toSkip = ++passed;
        call.reader.open(call.bag(0));
        for (Row second; call.reader.next(second);) {
            if (toSkip-- <= 0)
                call.host.addToResult(std::array{Value::tuple(first), Value::tuple(second)});
        }
    });
    return call.host.resultRows();
}

Result<Field> pairsShape(const Schema& arguments, const QStringList&) {
    const Schema columns = arguments.value(0).fields;
    return Field{.fields = {{"elem1", DataType::Tuple, columns}, {"elem2", DataType::Tuple, columns}}};
}

/// At least one.
std::vector<Value> bagsAmongArguments(const Call& call, bool nullIsEmpty = false) {
    std::vector<Value> bags;
    for (size_t at = 0; at < std::max<size_t>(call.arguments.size(), 1); ++at)
        bags.push_back(nullIsEmpty && call[at].isNull() ? call.bagOf({}) : Value::bag(&call.bag(at)));
    return bags;
}

Value unionOfSets(Call& call) {
    if (!call.arguments.empty())
        forEachDistinctRow(call.host, bagsAmongArguments(call),
                           [&](Row row, auto) { call.host.addToResult(row); });
    return call.host.resultRows();
}

bool isSortedBag(Value bag) {
    KeptRow previous;
    bool isSorted = true;
    forEachRow(bag.bag(), [&](Row row) {
        isSorted = isSorted && compareRows(previous.row(), row) <= 0;
        previous.keep(row);
    });
    return isSorted;
}

/// The distinct rows of the first bag that all others have, or with `Shared` false that none has.
template <bool Shared>
Value siftSortedSets(Call& call) {
    const std::vector<Value> bags = bagsAmongArguments(call, !Shared);
    const auto isEmpty = [](Value bag) { return bag.bag().count == 0; };
    if (isEmpty(bags.front()) || (!Shared && bags.size() == 2 && isEmpty(bags.back())))
        return bags.front();
    if (Shared && std::ranges::any_of(bags, isEmpty))
        return call.bagOf({});
    if (!std::ranges::all_of(bags, isSortedBag))
        cannotCompute(call.callee.name() + " needs sorted bags; ORDER them first");
    forEachDistinctRow(call.host, bags, [&](Row row, std::span<const int64_t> counts) {
        if (counts[0] > 0 &&
            std::ranges::all_of(counts.subspan(1), [](int64_t count) { return (count > 0) == Shared; }))
            call.host.addToResult(row);
    });
    return call.host.resultRows();
}

} // namespace

QList<Function> dataFuBagFunctions() {
    using enum DataType;
    constexpr Nulls seesNulls = Nulls::ReachTheBody;
    constexpr Misfits unchecked = Misfits::FailTheJob;
    return inPackage(u"datafu.pig.bags.",
                     {
                         {.name = "Enumerate",
                          .result = Bag,
                          .body = enumerateRows<false>,
                          .nulls = seesNulls,
                          .shape = enumeratedShape,
                          .isAccumulative = true,
                          .mostSettings = 1},
                         {.name = "ReverseEnumerate",
                          .result = Bag,
                          .body = enumerateRows<true>,
                          .nulls = seesNulls,
                          .shape = enumeratedShape,
                          .mostSettings = 1},
                         {.name = "FirstTupleFromBag",
                          .result = Tuple,
                          .body = firstRowOrDefault,
                          .signatures = {takes(Bag, Tuple)},
                          .nulls = seesNulls,
                          .misfits = unchecked,
                          .shape = rowsOfFirstBag,
                          .isAccumulative = true},
                         {.name = "BagConcat",
                          .result = Bag,
                          .body = concatenateBags,
                          .nulls = seesNulls,
                          .shape = concatenatedShape},
                         {.name = "AppendToBag",
                          .result = Bag,
                          .body = addRowToBag<false>,
                          .signatures = {takes(Bag, Tuple)},
                          .nulls = seesNulls,
                          .misfits = unchecked,
                          .shape = rowsOfFirstBag},
                         {.name = "PrependToBag",
                          .result = Bag,
                          .body = addRowToBag<true>,
                          .signatures = {takes(Bag, Tuple)},
                          .nulls = seesNulls,
                          .misfits = unchecked,
                          .shape = rowsOfFirstBag},
                         {.name = "CountEach",
                          .result = Bag,
                          .body = countEachRow,
                          .nulls = seesNulls,
                          .shape = countedShape,
                          .isAccumulative = true,
                          .mostSettings = 1},
                         {.name = "DistinctBy",
                          .result = Bag,
                          .body = firstRowOfEachKey,
                          .nulls = seesNulls,
                          .shape = rowsOfFirstBag,
                          .isAccumulative = true,
                          .mostSettings = Function::anyNumber},
                         {.name = "NullToEmptyBag",
                          .result = Bag,
                          .body = emptyForNull,
                          .nulls = seesNulls,
                          .shape = firstBagWithItsName},
                         {.name = "EmptyBagToNull",
                          .result = Bag,
                          .body = nullForEmpty,
                          .shape = firstBagWithItsName},
                         {.name = "EmptyBagToNullFields",
                          .result = Bag,
                          .body = nullFieldsForEmpty,
                          .shape = firstBagWithItsName},
                         {.name = "UnorderedPairs",
                          .result = Bag,
                          .body = pairsOfRows,
                          .nulls = seesNulls,
                          .shape = pairsShape},
                     }) +
           inPackage(u"datafu.pig.sets.", {
                                              {.name = "SetUnion",
                                               .result = Bag,
                                               .body = unionOfSets,
                                               .nulls = seesNulls,
                                               .shape = rowsOfFirstBag},
                                              {.name = "SetIntersect",
                                               .result = Bag,
                                               .body = siftSortedSets<true>,
                                               .nulls = seesNulls,
                                               .shape = rowsOfFirstBag},
                                              {.name = "SetDifference",
                                               .result = Bag,
                                               .body = siftSortedSets<false>,
                                               .nulls = seesNulls,
                                               .shape = rowsOfFirstBag},
                                          });
}

} // namespace pigscope::functions
