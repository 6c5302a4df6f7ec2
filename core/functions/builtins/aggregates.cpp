// Functions of a bag.

#include "core/base/wording.h"
#include "core/functions/builtins/partials.h"
#include "core/functions/call.h"
#include "core/functions/families.h"
#include "core/functions/fold.h"
#include "core/values/casts.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/numbers/big_arithmetic.h"
#include "core/values/parsing.h"
#include "core/values/value_text.h"

#include <array>
#include <cmath>

namespace pigscope::functions {
namespace {

Value asResult(Call& call, Value value) {
    return givesPartial(call) ? call.arena.tuple({value}) : value;
}

const Bag& bagIn(const Call& call, Value value) {
    static const Bag none;
    if (!value.isNull() && !value.is(Kind::Bag))
        call.fail(phrase("needs a bag, and got %1", described(value)));
    return value.isNull() ? none : value.bag();
}

template <typename Visit>
void forEachInput(Call& call, Visit visit) {
    call.reader.open(bagIn(call, call[0]));
    for (Row row; call.reader.next(row);)
        visit(row);
}

enum class BadText { FailsTheJob, IsSkipped };

Value untypedOperand(const Call& call, Value value, BadText badText) {
    if (!value.is(Kind::ByteArray)) {
        if (call.isStrict && !readsPartials(call))
            call.fail(phrase("was told of untyped bytes, and got %1; cast the column first", described(value)));
        return value;
    }
    const Value number = parseReal(value.text(), Kind::Double);
    if (!number.isNull())
        return number;
    const QString why =
        phrase("reads untyped text as a number, and %1 is none", inQuotes(oneLine(textOf(value), 40)));
    if (badText == BadText::FailsTheJob)
        call.fail(why + "; give the column a type");
    return call.giveUp(why);
}

/// The first field of a row, as the type that the class is named for.
Value operandOf(const Call& call, Row row, BadText badText = BadText::FailsTheJob) {
    const Value value = fieldOf(row, 0);
    if (value.isNull() || call.element == Kind::Null)
        return value;
    if (call.element == Kind::ByteArray)
        return untypedOperand(call, value, badText);
    if (value.is(call.element))
        return value;
    if (call.isStrict)
        call.fail(phrase("needs values of type %1 here, and got %2", call.callee.element, described(value)));
    return castValue(value, {.type = call.callee.element}, call.arena);
}

/// The sums, minima and maxima of longs and doubles take any number.
Value widenedOperandOf(const Call& call, Row row) {
    const Value value = fieldOf(row, 0);
    if (call.element == Kind::Long && value.isWhole())
        return Value::int64(value.whole());
    const bool isWidest = call.element == Kind::Long || call.element == Kind::Double;
    return isWidest && value.isNumber() ? toNumber(value, call.element) : operandOf(call, row);
}

/// The Initial part of SUM, MIN and MAX: the value of the one row.
Value firstOperand(Call& call) {
    call.reader.open(bagIn(call, call[0]));
    Row row;
    return call.arena.tuple({call.reader.next(row) ? operandOf(call, row) : Value()});
}

/// Whole numbers add up to a long, big ones to their own kind, and the others to a double. No number at all
/// gives null.
class Total {
public:
    void add(Value term) {
        if (!term.isNumber()) [[unlikely]]
            return addBig(term);
        m_kind = std::max(m_kind, term.isWhole() ? Kind::Long : Kind::Double);
        if (term.isWhole())
            m_whole += static_cast<uint64_t>(term.whole());
        else
            m_real += term.real();
    }

    [[nodiscard]] Value value(Arena& arena) const {
        if (m_big)
            return valueOf(*m_big, m_kind, arena);
        const Value whole = Value::int64(static_cast<int64_t>(m_whole));
        return m_kind == Kind::Null   ? Value()
               : m_kind == Kind::Long ? whole
                                      : Value::float64(m_real + whole.real());
    }

private:
    void addBig(Value term) {
        if (!term.isBigNumber())
            return;
        m_kind = std::max(m_kind, term.kind());
        m_big = sumOf(m_big.value_or(Decimal()), decimalOf(term));
    }

    Kind m_kind = Kind::Null;
    std::optional<Decimal> m_big;
    uint64_t m_whole = 0;
    double m_real = 0;
};

Value sum(Call& call) {
    if (call.callee.part == Part::Initial)
        return firstOperand(call);
    Total total;
    forEachInput(call, [&](Row row) { total.add(widenedOperandOf(call, row)); });
    return asResult(call, total.value(call.arena));
}

/// COUNT skips a row whose first field is null.
Value countKnown(Call& call) {
    int64_t count = 0;
    if (readsPartials(call))
        forEachInput(call, [&](Row row) { count += fieldOf(row, 0).whole(); });
    else
        forEachInput(call, [&](Row row) { count += fieldOf(row, 0).isNull() ? 0 : 1; });
    return asResult(call, Value::int64(count));
}

Value countAll(Call& call) {
    if (readsPartials(call))
        return countKnown(call);
    int64_t count = 0;
    call.reader.open(bagIn(call, call.required(0, "its bag")));
    for (Row row; call.reader.next(row);)
        ++count;
    return asResult(call, Value::int64(count));
}

Value average(Call& call) {
    // Only in a combiner does Pig's AVG get past text that is no number.
    const BadText badText = call.callee.part == Part::Initial ? BadText::IsSkipped : BadText::FailsTheJob;
    const bool ofPartials = readsPartials(call);
    Total total;
    int64_t count = 0;
    forEachInput(call, [&](Row row) {
        const Value term = ofPartials ? fieldOf(row, 0) : operandOf(call, row, badText);
        total.add(term);
        count += ofPartials ? fieldOf(row, 1).whole() : term.isNumber() || term.isBigNumber() ? 1 : 0;
    });
    const Value all = total.value(call.arena);
    if (givesPartial(call))
        return call.arena.tuple({all, Value::int64(count)});
    if (all.isBigNumber())
        return valueOf(decimal128QuotientOf(decimalOf(all), {.digits = std::to_string(count)}),
                       Kind::BigDecimal, call.arena);
    return count == 0 ? Value() : Value::float64(all.real() / static_cast<double>(count));
}

/// `Sign` is 1 for the greatest and -1 for the least.
template <int Sign>
Value extreme(Call& call) {
    if (call.callee.part == Part::Initial)
        return deepCopy(firstOperand(call), call.arena);
    Value best;
    std::string bestText;
    forEachInput(call, [&](Row row) {
        const Value value = widenedOperandOf(call, row);
        // The row's own text goes away with the row.
        if (isMoreExtreme(value, best, Sign))
            best = value.holdsText() ? value.withText(bestText = value.text()) : value;
    });
    return asResult(call, deepCopy(best, call.arena));
}

Value distinctRows(Call& call) {
    if (call.callee.part == Part::Initial)
        return call.arena.tuple({call[0]});
    const auto add = [&](Row row) { call.host.addToSort(Value::tuple(row), true, row); };
    forEachInput(
        call, [&](Row row) { readsPartials(call) ? forEachRow(bagIn(call, fieldOf(row, 0)), add) : add(row); });
    return asResult(call, call.host.distinctRows());
}

/// TOP(n, column, bag). A partial result has the same three fields.
Value topRows(Call& call) {
    const bool ascending = call.setting().compare("ASC", Qt::CaseInsensitive) == 0;
    Value count;
    Value column;
    int64_t rows = 0;
    bool lacksColumn = false;
    const auto add = [&](Row arguments) {
        count = toNumber(fieldOf(arguments, 0), Kind::Int);
        column = toNumber(fieldOf(arguments, 1), Kind::Int);
        if (count.isNull() || column.isNull())
            call.fail("cannot take null as its count or its column");
        forEachRow(bagIn(call, fieldOf(arguments, 2)), [&](Row row) {
            const auto index = static_cast<size_t>(column.whole());
            ++rows;
            lacksColumn = lacksColumn || index >= row.size();
            // The row itself breaks ties, so that the result does not depend on the combiner.
            const std::array key = {fieldOf(row, index), Value::tuple(row)};
            call.host.addToSort(Value::tuple(key), ascending, row);
        });
    };
    readsPartials(call) ? forEachInput(call, add) : add(call.arguments);
    if (!readsPartials(call) && call[2].isNull())
        return {};
    if (count.whole() < 0)
        call.fail(phrase("cannot keep %1 rows", count.whole()));
    if (lacksColumn && rows > 1)
        call.fail(phrase("is to compare column %1, which a row of its bag lacks", column.whole()));
    const Value kept = call.host.sortedRows(count.whole());
    return givesPartial(call) ? call.arena.tuple({count, column, kept}) : kept;
}

Result<Field> likeLastArgument(const Schema& arguments, const QStringList&) {
    return arguments.last();
}

/// The sums, minima and maxima of numbers all begin alike, and two sums borrow the rest too.
QString arithmeticPartClass(const QString& variant, Part part) {
    const QString name = variant.section('.', -1);
    if (part != Part::Initial || name.startsWith("String") || name.startsWith("DateTime"))
        return nestedPartClass(name == "IntSum" ? "LongSum" : name == "FloatSum" ? "DoubleSum" : name, part);
    return nestedPartClass(name == name.toUpper() ? "AlgebraicByteArrayMathBase" : "AlgebraicMathBase", part);
}

} // namespace

QList<Function> aggregateFunctions() {
    using enum DataType;
    return {
        {.name = "COUNT",
         .result = Long,
         .body = countKnown,
         .signatures = {takes(Bag)},
         .partClass = nestedPartClass,
         .fold = FoldStep::Count,
         .isAccumulative = true},
        {.name = "COUNT_STAR",
         .result = Long,
         .body = countAll,
         .signatures = {takes(Bag)},
         .nulls = Nulls::ReachTheBody,
         .misfits = Misfits::FailTheJob,
         .partClass = nestedPartClass,
         .fold = FoldStep::CountAll,
         .isAccumulative = true},
        {.name = "SUM",
         .result = Double,
         .body = sum,
         .signatures = {takesBagOf(ByteArray), takesBagOf(Int).by("LongSum", Long),
                        takesBagOf(Long).by("LongSum", Long), takesBagOf(Float).by("DoubleSum", Double),
                        takesBagOf(Double).by("DoubleSum", Double),
                        takesBagOf(BigInteger).by("BigIntegerSum", BigInteger),
                        takesBagOf(BigDecimal).by("BigDecimalSum", BigDecimal),
                        takesBagOf(Long).by("IntSum", Long).tolerated(),
                        takesBagOf(Double).by("FloatSum", Double).tolerated()},
         .partClass = arithmeticPartClass,
         .fold = FoldStep::Sum,
         .isAccumulative = true},
        {.name = "AVG",
         .result = Double,
         .body = average,
         .signatures = {takesBagOf(ByteArray), takesBagOf(Int).by("IntAvg", Double),
                        takesBagOf(Long).by("LongAvg", Double), takesBagOf(Float).by("FloatAvg", Double),
                        takesBagOf(Double).by("DoubleAvg", Double),
                        takesBagOf(BigInteger).by("BigIntegerAvg", BigDecimal),
                        takesBagOf(BigDecimal).by("BigDecimalAvg", BigDecimal)},
         .partClass = nestedPartClass,
         .fold = FoldStep::Average,
         .isAccumulative = true},
        {.name = "MIN",
         .result = Double,
         .body = extreme<-1>,
         .signatures = {takesBagOf(ByteArray), takesBagOf(Int).by("IntMin", Int),
                        takesBagOf(Long).by("LongMin", Long), takesBagOf(Float).by("FloatMin", Float),
                        takesBagOf(Double).by("DoubleMin", Double),
                        takesBagOf(BigInteger).by("BigIntegerMin", BigInteger),
                        takesBagOf(BigDecimal).by("BigDecimalMin", BigDecimal),
                        takesBagOf(CharArray).by("StringMin", CharArray),
                        takesBagOf(DateTime).by("DateTimeMin", DateTime)},
         .partClass = arithmeticPartClass,
         .fold = FoldStep::Least,
         .isAccumulative = true},
        {.name = "MAX",
         .result = Double,
         .body = extreme<1>,
         .signatures = {takesBagOf(ByteArray), takesBagOf(Int).by("IntMax", Int),
                        takesBagOf(Long).by("LongMax", Long), takesBagOf(Float).by("FloatMax", Float),
                        takesBagOf(Double).by("DoubleMax", Double),
                        takesBagOf(BigInteger).by("BigIntegerMax", BigInteger),
                        takesBagOf(BigDecimal).by("BigDecimalMax", BigDecimal),
                        takesBagOf(CharArray).by("StringMax", CharArray),
                        takesBagOf(DateTime).by("DateTimeMax", DateTime)},
         .partClass = arithmeticPartClass,
         .fold = FoldStep::Greatest,
         .isAccumulative = true},
        {.name = "TOP",
         .result = Bag,
         .body = topRows,
         .signatures = {takes(Int, Int, Bag)},
         .nulls = Nulls::ReachTheBody,
         .shape = likeLastArgument,
         .partClass = abbreviatedPartClass,
         .isAccumulative = true,
         .mostSettings = 1},
        {.name = "Distinct",
         .result = Bag,
         .body = distinctRows,
         .signatures = {takes(Bag)},
         .nulls = Nulls::ReachTheBody,
         .misfits = Misfits::FailTheJob,
         .partClass = nestedPartClass},
    };
}

} // namespace pigscope::functions
