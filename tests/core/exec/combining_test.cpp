#include "core/base/wording.h"
#include "core/exec/run_comparison.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

#include <QRandomGenerator>

namespace pigscope::test {

/// That folding rows by their hash gives what the combiner gives, and which keys meet.
class CombiningTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_sandbox;

    Sandbox& box() {
        Sandbox& sandbox = m_sandbox.value();
        sandbox.options.maxTextRows = 100'000;
        return sandbox;
    }

    static QString grouping(const QString& type, const QString& items) {
        return phrase(
            "a = LOAD 'a' AS (k:int, v%1); g = GROUP a BY k; r = FOREACH g GENERATE group, %2; DUMP r;", type,
            items);
    }

    /// In one task, both add in the order of the file, so even sums of doubles agree to the last bit.
    void compareWithoutCombiner(const QString& script) {
        const QStringList whole = box().rows(script, Engine::MapReduce, noPasses());
        QVERIFY2(whole.size() > 1, qPrintable(whole.value(0)));
        for (const Engine engine : {Engine::MapReduce, Engine::Tez})
            QCOMPARE(box().rows(script, engine), whole);
    }

private slots:
    void init() { m_sandbox.emplace(); }

    void foldsGiveWhatTheBodiesGive_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QStringList>("values");
        const QStringList reals = {"0.1", "-0.0", "0.0", "1e16", "-1e16", "3.3", "", "0.7", "1e-9"};
        QTest::newRow("int") << ":int" << QStringList{"2147483647", "-2147483648", "7", "", "x"};
        QTest::newRow("long") << ":long"
                              << QStringList{"9223372036854775807", "-3", "99999999", "100000000", ""};
        QTest::newRow("float") << ":float" << reals;
        QTest::newRow("double") << ":double" << reals + QStringList{"NaN", "Infinity"};
        QTest::newRow("untyped") << "" << reals;
        QTest::newRow("bigdecimal") << ":bigdecimal" << QStringList{"1.50", "-2", "", "1E+3"};
        QTest::newRow("chararray") << ":chararray" << QStringList{"a", "ab", "é", "", "zebra crossing"};
        QTest::newRow("datetime") << ":datetime"
                                  << QStringList{"2024-01-01T00:00:00Z", "2023-05-01T10:00:00+02:00", ""};
    }

    void foldsGiveWhatTheBodiesGive() {
        QFETCH(QString, type);
        QFETCH(QStringList, values);
        QRandomGenerator random(5);
        box().write("a", numberedLines(1500, [&](int) {
                        const int key = random.bounded(300);
                        return (key == 0 ? QString() : toText(key)) + '\t' +
                               values[random.bounded(values.size())];
                    }));
        const bool isNumber = type != ":chararray" && type != ":datetime";
        compareWithoutCombiner(
            grouping(type, QString("COUNT(a), COUNT(a.v), COUNT_STAR(a), MIN(a.v), MAX(a.v)") +
                               (isNumber ? ", SUM(a.v), AVG(a.v)" : "")));
    }

    void sumsGoOnAfterTheTableGivesUp() {
        box().write("a",
                    numberedLines(17'500, [](int n) { return phrase("%1\t0.%2", n % 100 == 0 ? 0 : n, n); }));
        compareWithoutCombiner(grouping(":double", "SUM(a.v), COUNT(a)"));
    }

    void fullTableIsWrittenAsARun() {
        box().write("a", numberedLines(3000, [](int n) { return phrase("%1\t%2", n / 10 % 100, n); }));
        box().options.memoryBytes = 50'000;
        const QString script = grouping(":int", "SUM(a.v), MAX(a.v)");
        compareWithoutCombiner(script);
        const qint64 sent = must(box().run(script)).counters.total.rowsShuffled;
        QVERIFY(sent > 100 && sent < 400);
    }

    void mergedJobsFoldEachBranchItsOwnWay() {
        box().write("a", numberedLines(600, [](int n) { return phrase("%1\t%2", n % 7, n % 11); }));
        const QString script = grouping(":int", "SUM(a.v)").replace("DUMP r;", "STORE r INTO 'r';") +
                               "h = GROUP a BY v; s = FOREACH h GENERATE MAX(a.k), AVG(a.k); STORE s INTO 's';"
                               "t = FOREACH h GENERATE FLATTEN(TOP(1, 0, a)); STORE t INTO 't';"
                               "d = DISTINCT a; STORE d INTO 'd';";
        const RunResult plain = must(box().run(script, Engine::MapReduce, noPasses()));
        for (const Engine engine : {Engine::MapReduce, Engine::Tez})
            QVERIFY(must(compareRuns(plain, must(box().run(script, engine)))).same());
    }

    void textThatIsNoNumberStillFailsTheJob() {
        box().write("a", "1\t2\n1\tx\n");
        VERIFY_CONTAINS(box().rows(grouping("", "SUM(a.v)")).first(), "reads untyped text as a number");
    }

    /// What Pig stored with one reducer.
    void oddKeysMeetAsOnTheirEngine_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("left");
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("warning");
        QTest::newRow("NaN") << "double"
                             << "NaN"
                             << "NaN"
                             << "a key is NaN";
        QTest::newRow("scales") << "bigdecimal"
                                << "1.0"
                                << "1.00"
                                << "the keys 1.0 and 1.00 are equal";
    }

    void oddKeysMeetAsOnTheirEngine() {
        QFETCH(QString, type);
        QFETCH(QString, left);
        QFETCH(QString, right);
        QFETCH(QString, warning);
        box().write("a", left.toUtf8() + "\ta1\n2.5\ta2\n");
        box().write("b", right.toUtf8() + "\tb1\n2.5\tb2\n");
        const QString script =
            phrase("a = LOAD 'a' AS (k:%1, t:chararray); b = LOAD 'b' AS (k:%1, t:chararray);"
                   "j = JOIN a BY k, b BY k; r = FOREACH j GENERATE a::t, b::t; DUMP r;",
                   type);
        QCOMPARE(box().rows(script, Engine::MapReduce), QStringList{"a2|b2"});
        QCOMPARE(box().rows(script, Engine::Tez), QStringList({"a1|b1", "a2|b2"}));
        for (const Engine engine : {Engine::MapReduce, Engine::Tez})
            VERIFY_CONTAINS(must(box().run(script, engine)).warnings.value(0).message, warning);

        box().write("a", "2.5\ta2\n");
        box().write("b", "2.5\tb2\n3.25\tb3\n");
        QVERIFY(must(box().run(script)).warnings.isEmpty());
    }

    void eachNaNIsItsOwnGroupOnMapReduce() {
        box().write("a", "NaN\nNaN\n");
        const QString script = "a = LOAD 'a' AS (k:double); g = GROUP a BY k; DUMP g;";
        QCOMPARE(box().rows(script, Engine::MapReduce), QStringList({"NaN|{(NaN)}", "NaN|{(NaN)}"}));
        QCOMPARE(box().rows(script, Engine::Tez), QStringList{"NaN|{(NaN),(NaN)}"});
    }
};

PIGSCOPE_TEST(CombiningTest)

} // namespace pigscope::test

#include "combining_test.moc"
