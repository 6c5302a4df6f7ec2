#include "core/base/wording.h"
#include "core/formats/json/plan_json_writer.h"
#include "core/inspect/inspection.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

#include <QJsonDocument>

namespace pigscope::test {

/// That a secondary key sorts, and that a bag in batches is never whole.
class BagMechanismTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_sandbox;

    Sandbox& box() { return m_sandbox.value(); }

    static QString script(const QString& statements) {
        return "SET pig.accumulative.batchsize 7;\n"
               "users = LOAD 'users' AS (uid:int, name:chararray);\n"
               "clicks = LOAD 'clicks' AS (uid:int, secs:int, page:chararray);\n" +
               statements + "\nSTORE r INTO 'out';";
    }

    static qsizetype sortsIn(const Plan& plan) {
        qsizetype sorts = 0;
        for (const Stage* stage : plan.stages())
            sorts += operatorsOfKind<ops::Sort>(*stage, Reach::Everything).size();
        return sorts;
    }

private slots:
    /// Of 600 clicks, user 1 made 480. Rows repeat, and each column is null in some.
    void init() {
        m_sandbox.emplace();
        box().options.splitBytes = 1000;
        box().write("users", numberedLines(8, [](int n) {
                        return phrase("%1\tuser%2", n == 7 ? QString() : toText(n), n);
                    }));
        box().write("clicks", numberedLines(600, [](int n) {
                        const auto orNull = [n](int every, const QString& text) {
                            return n % every == 0 ? QString() : text;
                        };
                        return phrase("%1\t%2\t%3", n % 5 == 0 ? orNull(4, toText(n % 3 + 2)) : "1",
                                      orNull(11, toText(n * 7 % 23 - 9)), orNull(13, QString(n % 3 + 1, 'p')));
                    }));
    }

    void nestedOrderComesFromTheShuffle_data() {
        QTest::addColumn<QString>("statements");
        const QString block = "r = FOREACH g { o = ORDER clicks BY secs DESC, page; GENERATE group, "
                              "BagToString(o.(secs, page)); };";
        QTest::newRow("group") << "g = GROUP clicks BY uid PARALLEL 3;" + block;
        QTest::newRow("two keys") << "g = GROUP clicks BY (page, uid);" + block;
        QTest::newRow("all") << "g = GROUP clicks ALL;" + block;
        QTest::newRow("cogroup") << "g = COGROUP users BY uid, clicks BY uid;" + block;
    }

    void nestedOrderComesFromTheShuffle() {
        QFETCH(QString, statements);
        QCOMPARE(sortsIn(box().optimized(script(statements)).result()), 0);
        const QStringList expected = box().rows(script(statements), Engine::MapReduce, noPasses());
        VERIFY_CONTAINS(expected.join('\n'), "13_ppp_12_");
        QCOMPARE(box().rows(script(statements)), expected);
        QCOMPARE(box().rows(script(statements), Engine::Tez), expected);
    }

    void bagInBatchesIsNeverWhole_data() {
        QTest::addColumn<QString>("block");
        for (const char* block :
             {"GENERATE group, COUNT(users), COUNT_STAR(clicks), SUM(clicks.secs), AVG(clicks.secs)",
              "GENERATE group, MIN(clicks.page), MAX(clicks.page), MAX(clicks.secs) - MIN(clicks.secs)",
              "GENERATE group, FLATTEN(TOP(3, 0, clicks.secs)), (COUNT(users) > 0 ? 'known' : 'new')",
              "p = FOREACH clicks GENERATE secs * 2; GENERATE group, SUM(p)",
              "d = DISTINCT clicks; GENERATE group, COUNT_STAR(d), SUM(d.secs), COUNT_STAR(clicks)",
              "l = LIMIT clicks 1; d = DISTINCT l; GENERATE group, COUNT_STAR(d)"})
            QTest::newRow(block) << QString(block);
    }

    void bagInBatchesIsNeverWhole() {
        QFETCH(QString, block);
        const QString text =
            script("g = COGROUP users BY uid, clicks BY uid; r = FOREACH g { " + block + "; };");
        QCOMPARE(must(box().run(text, Engine::MapReduce, noPasses())).counters.total.peakRowsHeld, 481);
        QCOMPARE(must(box().run(text)).counters.total.peakRowsHeld, 7);
        QCOMPARE(box().rows(text), box().rows(text, Engine::MapReduce, noPasses()));
        QCOMPARE(box().rows(text, Engine::Tez), box().rows(text));
    }

    void savedPlanKeepsItsKeyAndItsBatches() {
        const QString text = script("g = GROUP clicks BY uid; r = FOREACH g { o = ORDER clicks BY secs DESC; "
                                    "GENERATE group, SUM(o.secs); };");
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            const QJsonObject saved = planJson(box().optimized(text, engine).result());
            const QString json = QString::fromUtf8(QJsonDocument(saved).toJson());
            VERIFY_CONTAINS(json, "descending");
            const Plan reopened = must(inspect({"plan.json", json})).traces.first().result();
            QCOMPARE(planJson(reopened), saved);
            QCOMPARE(must(runPlan(reopened, box().options)).counters.total.peakRowsHeld, 7);
        }
    }

    void partialAggregationSortsFewerRows() {
        const QString text =
            script("g = GROUP clicks BY uid; r = FOREACH g GENERATE group, COUNT(clicks), AVG(clicks.secs);");
        const PassOptions inMap{.properties = {{"pig.exec.mapPartAgg", "true"}}};
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            const Plan plan = box().optimized(text, engine, inMap).result();
            const QList<const Operator*> partial =
                operatorsOfKind<ops::PartialAggregation>(*plan.stages().first());
            QCOMPARE(partial.size(), 1);
            QVERIFY(must(runPlan(plan, box().options)).counters.operators[partial.first()->id].rows < 60);
            QCOMPARE(box().rows(text, engine, inMap), box().rows(text, engine, noPasses()));
        }
    }
};

PIGSCOPE_TEST(BagMechanismTest)

} // namespace pigscope::test

#include "bag_mechanism_test.moc"
