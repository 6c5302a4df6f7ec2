#include "core/base/wording.h"
#include "core/exec/run_comparison.h"
#include "core/values/codecs/bag_shelf.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

/// That a bag which is larger than memory is never whole in it, and gives the same rows.
class LargeBagsTest : public QObject {
    Q_OBJECT

private slots:
    void recordOnlyPointsAtALargeBag() {
        using namespace values;
        RunResources resources(10'000, {});
        SpillTally spills;
        BagShelf shelf(resources, spills);
        Spool rows(resources, 0);
        for (int number = 0; number < 5000; ++number)
            addRow(rows, std::array{Value::int32(number)});
        const qint64 bytes = rows.bytes();
        Arena arena;
        Buffer record;
        encodeRow(std::array{arena.bag(viewOf(rows))}, record, &shelf);
        rows.clear();
        QVERIFY(record.size() < 32);
        QCOMPARE(shelf.bytesBehind(record.view()), bytes);

        const Row decoded = decodeRow(record.view(), arena);
        int64_t sum = 0;
        forEachRow(decoded.front().bag(), [&](Row row) { sum += row.front().whole(); });
        QCOMPARE(sum, 4999 * 2500);

        Buffer again;
        encodeRow(decoded, again, &shelf);
        QCOMPARE(again.view(), record.view());
        QCOMPARE(spills.spills, 1);
    }

    void storersWriteALargeBagInPieces() {
        Sandbox box;
        box.write("a", numberedLines(9000, [](int n) { return phrase("1\ta \"quoted\" text, number %1", n); }));
        for (const QString storer : {"PigStorage()", "JsonStorage()", "BinStorage()",
                                     "org.apache.pig.piggybank.storage.CSVExcelStorage()"}) {
            const auto stored = [&](qint64 memory) {
                const QString folder = storer + toText(memory);
                box.options.memoryBytes = memory;
                box.options.outputFolder = box.path(folder);
                must(box.run("a = LOAD 'a' AS (k:int, t:chararray); g = GROUP a BY k; STORE g INTO 'g' USING " +
                             storer + ';'));
                return box.read(folder + "/g/part-r-00000");
            };
            const QByteArray text = stored(64 << 20);
            QCOMPARE(text.count("number"), 9000);
            QCOMPARE(stored(1 << 20), text);
            if (storer.contains("CSV"))
                QVERIFY(text.startsWith("1,\"{") && text.count('"') == 36002 && text.endsWith("8999)}\"\n"));
        }
    }

    void littleMemoryGivesTheSameRows_data() {
        QTest::addColumn<QString>("statements");
        const auto ofEachBag = [](const char* name, QString items) {
            items.replace("Over(", "org.apache.pig.piggybank.evaluation.Over(");
            items.replace("Stitch(", "org.apache.pig.piggybank.evaluation.Stitch(");
            QTest::newRow(name) << phrase(
                "r = FOREACH g { o = ORDER a BY v; few = FILTER o BY v < 40; GENERATE %1; };", items);
        };
        QTest::newRow("rank") << "r = RANK a BY k;";
        QTest::newRow("stored") << "r = FILTER g BY group < 9;";
        QTest::newRow("limited") << "r = LIMIT g 50;";
        QTest::newRow("sorted") << "r = ORDER g BY group DESC;";
        QTest::newRow("grouped again") << "h = GROUP g BY group % 2; r = FOREACH h GENERATE FLATTEN(g);";
        QTest::newRow("joined")
            << "b = LOAD 'a' AS (k:int, v:int); c = FILTER b BY v < 3; r = JOIN g BY group, c BY k;";
        QTest::newRow("cast") << "r = FOREACH g GENERATE (bag{tuple(long, chararray)}) a;";
        QTest::newRow("cast twice")
            << "r = FOREACH g { c = (bag{tuple(long, chararray)}) a; GENERATE c, SIZE(c), c AS d; };";
        QTest::newRow("combined") << "r = FOREACH g { d = DISTINCT a.v; GENERATE group, COUNT(d); };";
        ofEachBag("windows", "FLATTEN(Stitch(o, Over(o.v, 'sum(int)'), Over(o.v, 'max(int)', 2, 3), Over(o.v, "
                             "'lag', -1, -1, 2), "
                             "Over(o, 'rank', -1, 0, 0), Over(o.v, 'count', -1, -1)))");
        ofEachBag("differences", "DIFF(o, few), SUBTRACT(o, few), datafu.pig.sets.SetIntersect(o, few)");
        ofEachBag("datafu",
                  "datafu.pig.bags.Enumerate(o), datafu.pig.bags.CountEach(a.k), datafu.pig.stats.Median(o.v), "
                  "datafu.pig.bags.BagConcat(o, few), datafu.pig.bags.UnorderedPairs(few)");
    }

    void littleMemoryGivesTheSameRows() {
        QFETCH(QString, statements);
        Sandbox box;
        box.write("a", numberedLines(
                           400, [](int n) { return phrase("%1\t%2", n % 10 == 0 ? n % 7 : 1, n * 7 % 400); }));
        const QString script =
            "a = LOAD 'a' AS (k:int, v:int); g = GROUP a BY k;" + statements + "STORE r INTO 'r';";
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            box.options.memoryBytes = 64 << 20;
            const RunResult ample = must(box.run(script, engine));
            box.options.memoryBytes = 100'000;
            const RunResult little = must(box.run(script, engine));
            QVERIFY(little.outputs.first().rowCount > 0);
            QVERIFY(must(compareRuns(ample, little)).same());
            QVERIFY(little.counters.total.bytesMoved > ample.counters.total.bytesMoved * 2 / 3);
        }
    }
};

PIGSCOPE_TEST(LargeBagsTest)

} // namespace pigscope::test

#include "large_bags_test.moc"
