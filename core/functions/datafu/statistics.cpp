// datafu.pig.stats.

#include "core/base/wording.h"
#include "core/functions/builtins/partials.h"
#include "core/functions/families.h"
#include "core/values/casts.h"
#include "core/values/parsing.h"
#include "core/values/value_text.h"

#include <cmath>
#include <map>

namespace pigscope::functions {
namespace {

bool countsQuantiles(const QStringList& settings) {
    return settings.size() == 1 && settings.first().toDouble() > 1;
}

/// The settings are shares from 0 to 1, or how many there are at even distances. With none it is the median.
Result<QList<double>> quantilesOf(const QStringList& settings) {
    constexpr int mostQuantiles = 10'000;
    QList<double> shares;
    const int count = countsQuantiles(settings) ? settings.first().toInt() : 0;
    if (count > 1 && count <= mostQuantiles) {
        for (int at = 0; at < count; ++at)
            shares << at / (count - 1.0);
        return shares;
    }
    for (const QString& setting : settings) {
        const Value share = parseReal(bytesOf(setting.toUtf8()), Kind::Double);
        if (share.isNull() || !(share.real() >= 0 && share.real() <= 1))
            return failure({}, phrase("takes shares from 0 to 1, or a count up to %1, and not %2",
                                      mostQuantiles, inQuotes(oneLine(setting))));
        shares << share.real();
    }
    return settings.isEmpty() ? QList{0.5} : shares;
}

Result<Field> quantilesShape(const Schema&, const QStringList& settings) {
    return quantilesOf(settings).map([&](const QList<double>& shares) {
        Field tuple;
        for (const double share : shares)
            tuple.fields << Field{"quantile_" + (countsQuantiles(settings)
                                                     ? toText(tuple.fields.size())
                                                     : textOf(Value::float64(share)).replace('.', '_')),
                                  DataType::Double};
        return tuple;
    });
}

/// The bag is taken to be sorted. Between two rows, a quantile is their mean.
Value quantilesOfBag(Call& call) {
    const Result<QList<double>>& shares = call.kept("", [&] { return quantilesOf(call.settings()); });
    if (!shares)
        call.fail(shares.error().message);
    const auto count = static_cast<double>(call.bag(0).count);
    if (count == 0)
        return {};
    const auto placesOf = [&](double share) {
        const double middle = count * share + 0.5;
        return std::array{static_cast<int64_t>(std::clamp(std::ceil(middle - 0.5), 1.0, count)),
                          static_cast<int64_t>(std::clamp(std::floor(middle + 0.5), 1.0, count))};
    };
    std::map<int64_t, double> numbers;
    for (const double share : *shares) {
        for (const int64_t place : placesOf(share))
            numbers[place] = 0;
    }
    int64_t rowsRead = 0;
    forEachRow(call.bag(0), [&](Row row) {
        const auto wanted = numbers.find(++rowsRead);
        if (wanted == numbers.end())
            return;
        const Value field = fieldOf(row, 0);
        const Value number = field.isText() && call.isStrict ? Value() : toNumber(field, Kind::Double);
        if (number.isNull())
            call.fail("needs a bag of numbers, none of them null");
        wanted->second = number.real();
    });
    std::vector<Value> results;
    for (const double share : *shares) {
        const auto [below, above] = placesOf(share);
        results.push_back(Value::float64((numbers[below] + numbers[above]) / 2));
    }
    return call.tupleOf(results);
}

/// A partial result is the sum, the sum of the squares and the count.
Value variance(Call& call) {
    double sum = 0;
    double squares = 0;
    double count = 0;
    const bool ofPartials = readsPartials(call);
    forEachRow(call.bag(0), [&](Row row) {
        const Value number = toNumber(fieldOf(row, 0), Kind::Double);
        if (number.isNull() && !fieldOf(row, 0).isNull())
            call.fail(phrase("needs numbers, and got %1", described(row[0])));
        sum += number.real();
        squares += ofPartials ? fieldOf(row, 1).real() : number.real() * number.real();
        count += ofPartials ? fieldOf(row, 2).real() : number.isNull() ? 0 : 1;
    });
    if (givesPartial(call))
        return call.arena.tuple({Value::float64(sum), Value::float64(squares), Value::float64(count)});
    return count == 0 ? Value() : Value::float64(squares / count - sum / count * (sum / count));
}

} // namespace

QList<Function> dataFuStatisticsFunctions() {
    using enum DataType;
    return inPackage(
        u"datafu.pig.stats.",
        {
            {.name = "Median", .result = Tuple, .body = quantilesOfBag, .shape = quantilesShape},
            {.name = "Quantile",
             .result = Tuple,
             .body = quantilesOfBag,
             .shape = quantilesShape,
             .mostSettings = Function::anyNumber},
            {.name = "VAR",
             .result = Double,
             .body = variance,
             .signatures = {takesBagOf(ByteArray), takesBagOf(Int).by("IntVAR", Double),
                            takesBagOf(Long).by("LongVAR", Double), takesBagOf(Float).by("FloatVAR", Double),
                            takesBagOf(Double).by("DoubleVAR", Double)},
             .partClass = nestedPartClass,
             .isAccumulative = true},
        });
}

} // namespace pigscope::functions
