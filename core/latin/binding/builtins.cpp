#include "core/latin/binding/builtins.h"

#include "core/base/wording.h"
#include "core/latin/binding/expressions.h"

#include <QHash>

namespace pigscope::latin {
namespace {

const QString builtinPackage = "org.apache.pig.builtin.";

/// A call being resolved.
struct Resolution {
    QString name;
    Pipeline arguments;
    Place place;
    Field result;

    [[nodiscard]] DataType argumentType(qsizetype at = 0) const {
        return at < arguments.size() ? arguments[at].type : DataType::Unknown;
    }
    void convert(qsizetype at, DataType type) {
        const DataType given = argumentType(at);
        if (at < arguments.size() &&
            (isUntyped(given) || (isNumeric(given) && isNumeric(type) && given < type)))
            arguments[at] = converted(arguments[at], {{}, type});
    }
};

struct Builtin {
    Field result;
    /// What an untyped or a narrower argument is cast to.
    QList<DataType> parameters;
    /// For a function whose variant or result depends on its arguments.
    void (*resolve)(Resolution&) = nullptr;
    bool algebraic = false;
};

/// How Pig's class names spell a type: the `Long` of LongSum.
QString variantPrefix(DataType type) {
    switch (type) {
    case DataType::CharArray: return "String";
    case DataType::BigInteger: return "BigInteger";
    case DataType::BigDecimal: return "BigDecimal";
    case DataType::DateTime: return "DateTime";
    default: return toText(type).first(1).toUpper() + toText(type).sliced(1);
    }
}

void requireBag(Resolution& call) {
    const DataType type = call.argumentType();
    if (call.arguments.size() != 1)
        refuse(call.place,
               phrase("%1 takes one bag, not %2", call.name, counted(call.arguments.size(), "argument")));
    if (type != DataType::Bag && !isUntyped(type))
        refuse(call.place,
               phrase("%1 takes a bag, not a value of type %2; GROUP the rows first", call.name, type));
}

void resolveAggregate(Resolution& call) {
    requireBag(call);
    const Schema& columns = call.arguments.first().schema;
    DataType type = columns.isEmpty() && call.argumentType() != DataType::Unknown ? DataType::ByteArray
                                                                                  : columns.value(0).type;
    if (isUntyped(type)) {
        call.result.type = type == DataType::Unknown ? type : DataType::Double;
        return;
    }
    const bool isOrdered = type == DataType::CharArray || type == DataType::DateTime;
    if (columns.size() > 1)
        refuse(call.place, phrase("%1 takes a bag of one column, as in %1(rows.column)", call.name));
    if (!isNumeric(type) && !(isOrdered && call.name.startsWith('M')))
        refuse(call.place,
               phrase("%1 cannot take values of type %2; cast them to a number first", call.name, type));
    if (call.name == "SUM")
        type = type == DataType::Int ? DataType::Long : type == DataType::Float ? DataType::Double : type;
    call.result.type = call.name != "AVG"        ? type
                       : type > DataType::Double ? DataType::BigDecimal
                                                 : DataType::Double;
    call.name = variantPrefix(type) + call.name.first(1) + call.name.sliced(1).toLower();
}

void resolveAbs(Resolution& call) {
    if (isNumeric(call.argumentType())) {
        call.result.type = call.argumentType();
        call.name = variantPrefix(call.result.type) + "Abs";
    }
}

void resolveRound(Resolution& call) {
    call.convert(0, isUntyped(call.argumentType()) ? DataType::Double : DataType::Float);
    const DataType type = call.argumentType();
    if (type != DataType::Float && type != DataType::Double)
        return;
    const bool toWhole = call.name == "ROUND";
    call.result.type = !toWhole ? type : type == DataType::Float ? DataType::Int : DataType::Long;
    call.name = variantPrefix(type) + (toWhole ? "Round" : "RoundTo");
}

void resolveSize(Resolution& call) {
    if (isComplex(call.argumentType()) || call.argumentType() == DataType::CharArray)
        call.name = variantPrefix(call.argumentType()) + "Size";
}

void resolveConcat(Resolution& call) {
    const auto has = [&](DataType type) {
        return std::ranges::count(call.arguments, type, &Operator::type) > 0;
    };
    if (!has(DataType::CharArray)) {
        call.result.type = has(DataType::Unknown) ? DataType::Unknown : DataType::ByteArray;
        return;
    }
    for (qsizetype at = 0; at < call.arguments.size(); ++at)
        call.convert(at, DataType::CharArray);
    call.name = "StringConcat";
}

void resolveTuple(Resolution& call) {
    for (const Operator& argument : std::as_const(call.arguments)) {
        const auto* project = argument.as<ops::Project>();
        if (project && project->form != ops::ProjectForm::Columns && !project->fromRelation)
            return call.result.fields.clear();
        call.result.fields << fieldOf(argument, project ? project->names.value(0) : QString());
    }
}

void resolveBag(Resolution& call) {
    const Field first = call.arguments.isEmpty() ? Field() : fieldOf(call.arguments.first());
    if (first.type != DataType::Unknown && std::ranges::all_of(call.arguments, [&](const Operator& other) {
            return sameType(first, fieldOf(other));
        }))
        call.result.fields = first.type == DataType::Tuple ? first.fields : Schema{first};
}

void resolveMap(Resolution& call) {
    bool isUniform = call.arguments.size() > 1;
    for (qsizetype at = 1; at < call.arguments.size(); at += 2)
        isUniform = isUniform && call.argumentType(at) == call.argumentType(1);
    if (isUniform)
        call.result.fields = {fieldOf(call.arguments[1])};
}

/// It gives some of the rows of its last bag.
void resolveSubset(Resolution& call) {
    call.result.fields = call.arguments.isEmpty() ? Schema() : call.arguments.last().schema;
}

QHash<QString, Builtin> makeBuiltins() {
    using enum DataType;
    const auto of = [](DataType type, const Schema& fields = {}) { return Field{{}, type, fields}; };
    const QList<std::pair<const char*, Builtin>> families = {
        {"COUNT COUNT_STAR", {of(Long), {}, requireBag, true}},
        {"SUM AVG MIN MAX", {of(Double), {}, resolveAggregate, true}},
        {"TOP Distinct", {of(Bag), {}, resolveSubset, true}},
        {"SUBTRACT", {of(Bag), {}, resolveSubset}},
        {"ABS", {of(Double), {}, resolveAbs}},
        {"ROUND", {of(Long), {}, resolveRound}},
        {"ROUND_TO", {of(Double), {}, resolveRound}},
        {"SIZE", {of(Long), {}, resolveSize}},
        {"CONCAT", {of(CharArray), {}, resolveConcat}},
        {"TOTUPLE", {of(Tuple), {}, resolveTuple}},
        {"TOBAG", {of(Bag), {}, resolveBag}},
        {"TOMAP", {of(Map), {}, resolveMap}},
        {"IsEmpty Assert Bloom", {of(Boolean)}},
        {"ARITY", {of(Int)}},
        {"RANDOM", {of(Double)}},
        {"ACOS ASIN ATAN CBRT CEIL COS COSH EXP FLOOR LOG LOG10 SIN SINH SQRT TAN TANH",
         {of(Double), {Double}}},
        {"UPPER LOWER TRIM LTRIM RTRIM UCFIRST LCFIRST SPRINTF", {of(CharArray), {CharArray}}},
        {"SUBSTRING", {of(CharArray), {CharArray, Int, Int}}},
        {"REPLACE", {of(CharArray), {CharArray, CharArray, CharArray}}},
        {"REGEX_EXTRACT", {of(CharArray), {CharArray, CharArray, Int}}},
        {"INDEXOF LAST_INDEX_OF", {of(Int), {CharArray, CharArray, Int}}},
        {"STARTSWITH ENDSWITH EqualsIgnoreCase", {of(Boolean), {CharArray, CharArray}}},
        {"STRSPLIT REGEX_EXTRACT_ALL", {of(Tuple), {CharArray, CharArray, Int}}},
        {"STRSPLITTOBAG", {of(Bag, {of(CharArray)}), {CharArray, CharArray, Int}}},
        {"REGEX_SEARCH", {of(Bag, {{"match", CharArray}}), {CharArray, CharArray}}},
        {"TOKENIZE", {of(Bag, {{"token", CharArray}}), {CharArray, CharArray}}},
        {"BagToString UniqueID ToString", {of(CharArray)}},
        {"BagToTuple PluckTuple", {of(Tuple)}},
        {"KEYSET", {of(Bag, {of(CharArray)})}},
        {"DIFF VALUESET VALUELIST CubeDimensions RollupDimensions", {of(Bag)}},
        {"INVERSEMAP", {of(Map)}},
        {"ToDate CurrentTime AddDuration SubtractDuration", {of(DateTime)}},
        {"GetYear GetMonth GetDay GetHour GetMinute GetSecond GetMilliSecond GetWeek GetWeekYear",
         {of(Int), {DateTime}}},
        {"ToMilliSeconds ToUnixTime YearsBetween MonthsBetween WeeksBetween DaysBetween HoursBetween "
         "MinutesBetween SecondsBetween MilliSecondsBetween",
         {of(Long), {DateTime, DateTime}}},
    };
    QHash<QString, Builtin> table;
    for (const auto& [names, builtin] : families) {
        for (const QString& name : QString(names).split(' '))
            table.insert(name, builtin);
    }
    return table;
}

const QHash<QString, Builtin>& builtins() {
    static const QHash<QString, Builtin> table = makeBuiltins();
    return table;
}

} // namespace

bool isBuiltin(const QString& name) {
    return builtins().contains(name);
}

QStringList builtinNames() {
    return builtins().keys();
}

QString columnNameOf(const ops::Call& call, const QString& firstArgument) {
    const bool isNamed = call.function.className == builtinPackage + "TOKENIZE" && !firstArgument.isEmpty();
    return isNamed ? "bag_of_tokenTuples_from_" + firstArgument : QString();
}

Operator callOperator(FunctionSpec function, Pipeline arguments, const Place& place) {
    const QString name =
        function.className.sliced(function.className.startsWith(builtinPackage) ? builtinPackage.size() : 0);
    const auto builtin = builtins().find(name);
    if (builtin == builtins().end())
        return {.kind = ops::Call{std::move(function)}, .inputs = std::move(arguments)};
    Resolution call{name, std::move(arguments), place, builtin->result};
    for (qsizetype at = 0; at < builtin->parameters.size(); ++at)
        call.convert(at, builtin->parameters[at]);
    if (builtin->resolve)
        builtin->resolve(call);
    function.className = builtinPackage + call.name;
    return withType({.kind = ops::Call{function, builtin->algebraic}, .inputs = call.arguments}, call.result);
}

} // namespace pigscope::latin
