#include "core/base/wording.h"
#include "core/exec/run_comparison.h"
#include "core/formats/plan_text_writer.h"
#include "core/formats/text/plan_text_reader.h"
#include "core/passes/pipeline.h"
#include "core/plan/verifier.h"
#include "tests/support/scripts.h"
#include "tests/support/test_registry.h"

#include <QRandomGenerator>

namespace pigscope::test {

/// Whatever the engine, the rewrites and the passes, a script gives the same rows.
class ScriptRowsTest : public QObject {
    Q_OBJECT

    static Result<RunResult> run(const Plan& plan) {
        return runPlan(plan, {.data = {sourcePath("samples/scripts")}, .threads = 1});
    }

    /// Empty when the plan gives these rows.
    static QString differenceFrom(const RunResult& expected, const Plan& plan) {
        if (const QList<Fault> faults = verify(plan); !faults.isEmpty())
            return faults.first().diagnostic.message;
        const Result<RunComparison> comparison =
            run(plan).and_then([&](const RunResult& rows) { return compareRuns(expected, rows); });
        return !comparison ? errorOf(comparison) : comparison->same() ? QString() : "the rows differ";
    }

    static constexpr int seeds = 40;

private slots:
    void randomScriptsGiveTheSameRowsEveryWay_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < seedCount(seeds); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void randomScriptsGiveTheSameRowsEveryWay() {
        QFETCH(int, seed);
        const QString script = randomScript(seed);
        const PassOptions asWritten{.passes = QList<const Pass*>(),
                                    .properties = {{"pig.optimizer.rules.disabled", "all"}}};
        const Result<RunResult> expected = run(traceOf(script, Engine::MapReduce, asWritten).opened);
        QVERIFY2(expected, qPrintable(errorOf(expected) + '\n' + script));

        QRandomGenerator random(seed);
        PassOptions some{.passes = stagePasses(), .stream = {StreamChoice::Kind::Last}};
        some.passes->removeIf([&](const Pass*) { return random.bounded(3) == 0; });
        for (const PassOptions& passes : {PassOptions(), some}) {
            const Result<Inspection> inspection = inspectScript(script, {}, {.passes = passes});
            QVERIFY2(inspection, qPrintable(errorOf(inspection) + '\n' + script));
            for (const Trace& trace : inspection->traces) {
                for (const Plan& plan :
                     passes.passes ? QList{trace.result()} : QList{trace.opened, trace.result()}) {
                    const QString difference = differenceFrom(*expected, plan);
                    QVERIFY2(difference.isEmpty(),
                             qPrintable(phrase("%1: %2\n%3", plan.engine(), difference, script)));
                }
            }
        }
    }

    void printedPlansAreReadBack() {
        for (int seed = 0; seed < seedCount(seeds); ++seed) {
            for (const Trace& trace : must(inspectScript(randomScript(seed))).traces) {
                const Result<ReadPlan> read = readPlanText({"printed.txt", writePlanText(trace.result())});
                QVERIFY2(read, qPrintable(errorOf(read) + '\n' + randomScript(seed)));
                QCOMPARE(read->plan.stages().size(), trace.result().stages().size());
            }
        }
    }

    void everyOperatorHasALineAndItsOwnId() {
        for (int seed = 0; seed < seedCount(seeds); ++seed) {
            for (const Trace& trace : must(inspectScript(randomScript(seed))).traces) {
                QSet<OperatorId> ids;
                for (const Stage* stage : trace.result().stages()) {
                    for (const Operator* op : operatorsOf(*stage, Reach::Everything)) {
                        QVERIFY2(op->source.line > 0 && !op->id.isEmpty() && !ids.contains(op->id),
                                 qPrintable(phrase("seed %1: %2", seed, op->id)));
                        ids << op->id;
                    }
                }
            }
        }
    }

    void givesTheseRows_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("rows");
        const auto row = [](const char* name, const char* script, const char* rows) {
            QTest::newRow(name) << QString(script) << QString(rows);
        };
        row("scalar as a limit",
            "n = FOREACH (GROUP users ALL) GENERATE COUNT(users) / 3 AS n; o = LIMIT users n.n; x = FOREACH "
            "(GROUP o ALL) GENERATE COUNT(o);",
            "2");
        row("limit between a group and its sum",
            "s = FOREACH (GROUP web BY url) GENERATE (COUNT(web) > 0 ? true : false); x = LIMIT s 2;",
            "true;true");
        row("otherwise drops nulls",
            "SPLIT users INTO y IF age < 50, o OTHERWISE; x = FOREACH o GENERATE name;", "cleo");
        row("otherwise all keeps them",
            "SPLIT users INTO y IF age < 50, o OTHERWISE ALL; x = FOREACH o GENERATE name;", "cleo;finn");
        row("merge join",
            "u = ORDER users BY uid; w = ORDER web BY uid; j = JOIN u BY uid, w BY uid USING 'merge'; f = "
            "FILTER j BY secs > 60; x = FOREACH f "
            "GENERATE name, secs;",
            "ada,61;cleo,95");
        row("nested cross",
            "g = COGROUP users BY uid, web BY uid; g = FILTER g BY group == 3; x = FOREACH g { c = CROSS "
            "users, web; GENERATE COUNT(c); }",
            "2");
        row("nested foreach",
            "g = FILTER (GROUP users BY city) BY group == 'Oslo'; x = FOREACH g { n = FOREACH users GENERATE "
            "CONCAT(name, city); GENERATE FLATTEN(n); }",
            "adaOslo;cleoOslo");
        row("AS casts a flattened field",
            "t = FOREACH (FILTER users BY uid == 1) GENERATE FLATTEN(STRSPLIT('4,5', ',')) AS (a:int, b:int); "
            "x = FOREACH t GENERATE a * b;",
            "20");
        row("constants keep their commas",
            "x = FOREACH (FILTER users BY uid == 1) GENERATE SIZE(('a,b', 1)), ['k'#2]#'k' + 1, SIZE({(1), "
            "(2)});",
            "2,3,2");
        row("the first true WHEN wins",
            "x = FOREACH (FILTER users BY uid == 1) GENERATE (CASE WHEN age > 1 THEN 'a' WHEN age > 2 THEN 'b' "
            "END);",
            "a");
        row("rollup",
            "c = CUBE (FILTER users BY city == 'Lima') BY ROLLUP(city); x = FOREACH c GENERATE FLATTEN(group), "
            "COUNT_STAR(cube);",
            ",2;Lima,2");
        row("no schema", "r = LOAD 'data/users.tsv'; x = FOREACH (FILTER r BY $2 > 45) GENERATE $1, $3 ..;",
            "cleo,Oslo");
    }

    void givesTheseRows() {
        QFETCH(QString, script);
        QFETCH(QString, rows);
        for (const Trace& trace : must(inspectScript(sampleLoads + script + "\nDUMP x;")).traces) {
            const Result<RunResult> result = run(trace.result());
            QCOMPARE(errorOf(result), "");
            QByteArray text;
            QVERIFY(printRows(result->outputs.first(), [&](const QByteArray& piece) {
                text += piece;
                return Result<void>();
            }));
            QStringList lines = QString(text).replace('\t', ',').split('\n', Qt::SkipEmptyParts);
            lines.sort();
            QCOMPARE(lines.join(';'), rows);
        }
    }
};

PIGSCOPE_TEST(ScriptRowsTest)

} // namespace pigscope::test

#include "script_rows_test.moc"
