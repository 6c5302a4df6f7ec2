#include "tests/bench/growth.h"

#include "core/base/wording.h"
#include "tests/bench/measurement.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/ratio_table.h"
#include "tests/support/scripts.h"

#include <QDir>

#include <ctime>

namespace pigscope::bench {
namespace {

qint64 cpuMicroseconds(const QString& script, Engine engine, int times) {
    // Kept until the end, so that ten small plans fill as much memory and cache as one large one.
    QList<Trace> traces;
    const std::clock_t start = std::clock();
    for (int run = 0; run < times; ++run)
        traces << test::traceOf(script, engine);
    traces.clear();
    return (std::clock() - start) * 1'000'000 / CLOCKS_PER_SEC / times;
}

/// The pattern once for each number from 0, which stands for `%1`.
QString numbered(const char* pattern, int count, const QString& between = "\n") {
    QStringList parts;
    for (int number = 0; number < count; ++number)
        parts << phrase(pattern, number);
    return parts.join(between);
}

QString loads(int count) {
    return numbered("a%1 = LOAD 'in%1' AS (k:int, v:int, s:chararray);\n", count, {});
}

QString manyStores(int stores) {
    return loads(1) + numbered("STORE a0 INTO 'out%1';", stores);
}

QString wideUnion(int inputs) {
    return loads(inputs) + phrase("u = UNION %1;\ng = GROUP u BY k;\n", numbered("a%1", inputs, ", ")) +
           "f = FOREACH g GENERATE group, COUNT(u);\nSTORE f INTO 'out';\n";
}

QString manyUnions(int unions) {
    return loads(unions) + numbered("b%1 = LOAD 'other%1' AS (k:int, v:int, s:chararray);\n"
                                    "u%1 = UNION a%1, b%1;\nSTORE u%1 INTO 'out%1';",
                                    unions);
}

QString unionsOfOneLoad(int unions) {
    return loads(unions) + "shared = LOAD 'shared' AS (k:int, v:int, s:chararray);\n" +
           numbered("u%1 = UNION a%1, shared;\nSTORE u%1 INTO 'out%1';", unions);
}

QString splitAndUnion(int branches) {
    return loads(1) + phrase("SPLIT a0 INTO %1;\nu = UNION %2;\nSTORE u INTO 'out';\n",
                             numbered("b%1 IF k == %1", branches, ", "), numbered("b%1", branches, ", "));
}

struct Shape {
    /// With `%1` for its size.
    const char* name;
    QString (*script)(int size);
    int size;
    /// Each as it is typed, less the input.
    QStringList commands;
    /// The commands get the script's plan on Tez, as text.
    bool isExplained = false;
};

const QList<Shape>& shapes() {
    static const QList<Shape> all = {
        {"%1 STOREs",
         manyStores,
         19'000,
         {"explain --engine mr", "explain --engine tez", "check --engine mr", "check --engine tez", "advise"}},
        {"the plan of a union of %1 inputs", wideUnion, 2'500, {"check --reconstruct"}, true},
        {"%1 unions", manyUnions, 1'000, {"export -o report.html"}},
        {"%1 unions that read one LOAD", unionsOfOneLoad, 1'000, {"explain --engine tez"}},
        {"a union of the %1 branches of a SPLIT", splitAndUnion, 2'500, {"export -o report.html"}},
    };
    return all;
}

QString inputOf(const Shape& shape, int size) {
    const QString script = phrase("shape-%1.pig", size);
    test::writeText(script, shape.script(size));
    if (!shape.isExplained)
        return script;
    const QString plan = phrase("shape-%1.txt", size);
    test::writeText(plan,
                    test::runProgram({"explain", QDir().absoluteFilePath(script), "--engine", "tez"}).output);
    return plan;
}

void compareSizes(const Shape& shape, int smallSize, int repeat) {
    const QString small = inputOf(shape, smallSize);
    const QString large = inputOf(shape, 10 * smallSize);
    for (const QString& typed : shape.commands) {
        const auto on = [&typed](const QString& input) {
            const QStringList command = QStringList{test::programPath()} + typed.split(' ') << input;
            return [command] { return test::must(measure(command)); };
        };
        const auto [ofSmall, ofLarge] = bestInTurn(on(small), on(large), repeat);
        const QString name =
            phrase("`%1`, %2", typed, phrase(shape.name, quantityText(qint64{10} * smallSize)));
        test::printRatio({name, ofLarge.microseconds}, {quantityText(smallSize), ofSmall.microseconds});
        if (shape.isExplained)
            test::printRatio({"Its peak resident memory", ofLarge.residentBytes},
                             {quantityText(smallSize), ofSmall.residentBytes}, Metric::Unit::Bytes);
    }
}

} // namespace

void compareScriptSizes(int repeat, double scale) {
    for (const Shape& shape : shapes())
        compareSizes(shape, std::max(qRound(shape.size * std::min(scale, 1.0) / 10), 2), repeat);
}

bool compileTimeGrowsWithTheScript() {
    const QString small = test::wideScript(20);
    const QString large = test::wideScript(200);
    bool grows = true;
    for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
        // The best of several rounds, each size for about as long, so that a busy machine treats both alike.
        qint64 smallTime = std::numeric_limits<qint64>::max();
        qint64 largeTime = smallTime;
        for (int round = 0; round < 7; ++round) {
            smallTime = std::min(smallTime, cpuMicroseconds(small, engine, 10));
            largeTime = std::min(largeTime, cpuMicroseconds(large, engine, 1));
        }
        test::printRatio({phrase("Compiling and optimizing plan-1000 for %1", engine), largeTime},
                         {"plan-100", smallTime});
        grows = grows && largeTime <= 15 * smallTime;
    }
    return grows;
}

} // namespace pigscope::bench
