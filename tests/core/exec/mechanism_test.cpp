#include "core/base/wording.h"
#include "core/exec/run_comparison.h"
#include "core/exec/sampling/key_sampling.h"
#include "core/passes/pipeline.h"
#include "core/plan/graph.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

/// That each rewrite and each kind of stage does what is said of it, as its counters show.
class MechanismTest : public QObject {
    Q_OBJECT

    const QString m_loads = "users = LOAD 'users' AS (uid:int, name:chararray);\n"
                            "clicks = LOAD 'clicks' AS (uid:int, secs:int);\n"
                            "more = LOAD 'clicks' AS (uid:int, secs:int);\n";
    const QString m_join = m_loads + "j = JOIN users BY uid, clicks BY uid; STORE j INTO 'out';";
    const QString m_union = m_loads + "u = UNION clicks, more;";
    std::optional<Sandbox> m_sandbox;

    Sandbox& box() { return m_sandbox.value(); }

    static const Stage& reducerOf(const Plan& plan) {
        const QList<const Stage*> stages = plan.stages();
        return **std::find_if(stages.rbegin(), stages.rend(),
                              [](const Stage* stage) { return packageOf(*stage); });
    }

    ShuffleTrace traced(const Plan& plan, ShuffleTraceRequest request) {
        box().options.trace = std::move(request);
        return must(runPlan(plan, box().options)).trace.value();
    }

    /// Each event as a letter and the rows held after it.
    static QString eventsOf(const ShuffleTrace& trace) {
        QStringList events;
        for (const ReducerEvent& event : trace.events)
            events << QString("HSER").at(static_cast<int>(event.kind)) + QString::number(event.rowsHeld);
        return events.join(' ');
    }

private slots:
    /// Of 1,000 clicks, user 1 made 900, and users 10, 20… one each.
    void init() {
        m_sandbox.emplace();
        box().write("users", numberedLines(1000, [](int n) { return phrase("%1\tuser%1", n); }));
        box().write("clicks",
                    numberedLines(1000, [](int n) { return phrase("%1\t%2", n % 10 == 0 ? n : 1, n); }));
    }

    void streamingHoldsOnlyTheOtherInputs() {
        const auto peak = [&](const PassOptions& passes) {
            return must(box().run(m_join, Engine::MapReduce, passes)).counters.total.peakRowsHeld;
        };
        QCOMPARE(peak(noPasses()), 901);
        QCOMPARE(peak(streaming(StreamChoice::Kind::First)), 901);
        QCOMPARE(peak(streaming(StreamChoice::Kind::Last)), 2);
    }

    void heldBagSpillsAndStreamedOneDoesNot() {
        box().options.memoryBytes = 200'000;
        box().options.keepRows = false;
        QVERIFY(must(box().run(m_join, Engine::MapReduce, noPasses())).counters.total.bytesSpilled > 0);
        QCOMPARE(must(box().run(m_join, Engine::MapReduce, streaming(StreamChoice::Kind::Last)))
                     .counters.total.spills,
                 0);
    }

    void countersFollowTheRows() {
        box().options.sampleRows = 2;
        const Plan plan = box().optimized(m_join, Engine::Tez).result();
        const Counters counters = must(runPlan(plan, box().options)).counters;
        const Stage& join = reducerOf(plan);
        const StageCounters measured = counters.stages[join.id];
        QCOMPARE(measured.keys, 1000);
        QCOMPARE(measured.rowsShuffled, 2000);
        QCOMPARE(measured.hottestKeys.first().key, "1");
        QCOMPARE(measured.hottestKeys.first().rowsByInput, QList<qint64>({1, 900}));
        QCOMPARE(counters.operators[join.body.first().id].rows, 1000);
        QCOMPARE(counters.operators[join.body.first().id].samples,
                 TextRows({{"0", "user0", "0", "0"}, {"1", "user1", "1", "1"}}));
        for (const EdgeCounters& edge : counters.edges)
            QVERIFY(edge.rows == 1000 && edge.bytes > edge.rows && edge.samples.size() == 2);
    }

    void combinerShrinksTheShuffle() {
        const QString script =
            m_loads + "g = GROUP clicks BY uid; c = FOREACH g GENERATE group, AVG(clicks.secs); DUMP c;";
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            QCOMPARE(must(box().run(script, engine, noPasses())).counters.total.rowsShuffled, 1000);
            QCOMPARE(must(box().run(script, engine)).counters.total.rowsShuffled, 101);
        }
    }

    void orderIsTotalAcrossBalancedParts() {
        box().options.splitBytes = 2000;
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            box().options.outputFolder = box().path(engineId(engine));
            QVERIFY(box().run(
                m_loads +
                    "o = ORDER clicks BY secs DESC PARALLEL 4; p = FOREACH o GENERATE secs; STORE p INTO 'o';",
                engine));
            QByteArray all;
            const QStringList parts = box().contents(engineId(engine) + "/o").filter("part-");
            QCOMPARE(parts.size(), 4);
            for (const QString& part : parts) {
                const QByteArray text = box().read(engineId(engine) + "/o/" + part);
                QVERIFY(text.count('\n') > 150);
                all += text;
            }
            QCOMPARE(all, numberedLines(1000, [](int n) { return toText(999 - n); }));
        }
    }

    void orderStreamsItsTies() {
        const QString script = m_loads + "o = ORDER clicks BY uid; DUMP o;";
        for (const auto& [passes, peak] : {std::pair(noPasses(), 900), std::pair(PassOptions(), 1)}) {
            const Plan plan = box().optimized(script, Engine::MapReduce, passes).result();
            QCOMPARE(must(runPlan(plan, box().options)).counters.stages[reducerOf(plan).id].peakRowsHeld, peak);
        }
    }

    void skewedJoinSpreadsItsHotKey() {
        const QString script =
            m_loads + "j = JOIN clicks BY uid, users BY uid USING 'skewed' PARALLEL 4; DUMP j;";
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            const RunResult result = must(box().run(script, engine, noPasses()));
            QCOMPARE(result.outputs.first().rowCount, 1000);
            QCOMPARE(result.counters.total.peakRowsHeld, 900 / 4 + 1);
        }
    }

    void mergeJoinNeedsSortedInputs() {
        box().options.splitBytes = 1000;
        box().write("twice", numberedLines(2000, [](int n) { return phrase("%1\t%2", n / 2, n); }));
        const QString join = "j = JOIN %1 BY uid, %2 BY uid%3; DUMP j;";
        const QString loads = m_loads + "twice = LOAD 'twice' AS (uid:int, n:int);";
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            QCOMPARE(box().rows(loads + join.arg("users", "twice", " USING 'merge'"), engine),
                     box().rows(loads + join.arg("users", "twice", "")));
            VERIFY_CONTAINS(box().rows(loads + join.arg("clicks", "users", " USING 'merge'"), engine).first(),
                            "a merge join needs sorted inputs");
        }
    }

    void mergeJoinSendsOnlyAnIndex() {
        box().write("left", numberedLines(3000, [](int n) { return toText(n); }));
        box().write("right", numberedLines(9000, [](int n) { return phrase("%1\t%2", 9000 - n, n / 3); }));
        box().options.splitBytes = 4000;
        const QString script =
            "l = LOAD 'left' AS (k:int); r = LOAD 'right' AS (v:int, k:int); f = FILTER r BY k % 1000 < 500;"
            "j = JOIN l BY k, f BY k USING 'merge'; DUMP j;";
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            const RunResult result = must(box().run(script, engine));
            QCOMPARE(result.outputs.first().rowCount, 4500);
            QVERIFY(result.counters.total.rowsShuffled > 5 && result.counters.total.rowsShuffled < 30);
        }
    }

    void bloomJoinShufflesOnlyRowsThatMayMatch() {
        box().write("many", numberedLines(5000, [](int n) { return toText(n); }));
        box().write("few", "7\n4000\n9999\n");
        const RunResult result = must(box().run("a = LOAD 'many' AS (k:int); b = LOAD 'few' AS (k:int);"
                                                "j = JOIN a BY k, b BY k USING 'bloom'; DUMP j;",
                                                Engine::Tez));
        QCOMPARE(result.outputs.first().rowCount, 2);
        QVERIFY(result.counters.total.rowsShuffled < 20);
    }

    void crossOfAnEarlierJobKeepsItsColumns() {
        const QString script = m_loads + "o = ORDER users BY uid; two = LIMIT o 2; f = FILTER clicks BY secs "
                                         "== 7; x = CROSS two, f; DUMP x;";
        for (const Engine engine : {Engine::MapReduce, Engine::Tez})
            QCOMPARE(box().rows(script, engine), QStringList({"0|user0|1|7", "1|user1|1|7"}));
    }

    void groupMembersWriteTheirOwnParts() {
        box().options.outputFolder = box().path("result");
        const Trace trace = box().optimized(m_union + "STORE u INTO 'u';", Engine::Tez);
        const Counters after = must(runPlan(trace.result(), box().options)).counters;
        QCOMPARE(box().contents("result/u"),
                 QStringList({"_SUCCESS", "part-v000-o000-r-00000", "part-v001-o000-r-00000"}));
        QCOMPARE(after.total.rowsMoved, 0);
        QCOMPARE(after.edges.size(), 2);
        QCOMPARE(after.edges.begin()->rows, 1000);
        box().options.outputFolder.clear();
        QCOMPARE(must(runPlan(trace.start, box().options)).counters.total.rowsShuffled, 2000);
    }

    void forcingGivesTheWrongRows_data() {
        QTest::addColumn<QString>("criterion");
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("missing");
        QTest::addColumn<int>("extra");
        const QString cogroup =
            m_loads + "g = COGROUP users BY uid INNER, clicks BY uid INNER; r = FOREACH g GENERATE ";
        QTest::newRow("count") << "projections-only" << cogroup + "group, COUNT(clicks);" << 1 << 900;
        QTest::newRow("outer join") << "projections-only"
                                    << m_loads + "r = JOIN users BY uid LEFT, clicks BY uid;" << 899 << 0;
        QTest::newRow("bag in pieces")
            << "streamed-input-flattened" << cogroup + "FLATTEN(users), clicks;" << 1 << 900;
        QTest::newRow("limit") << "no-limit" << m_union + "l = LIMIT u 5; r = FOREACH l GENERATE 1;" << 0 << 5;
        QTest::newRow("rank") << "no-rank" << m_union + "k = RANK u; r = FOREACH k GENERATE $0;" << 1000
                              << 1000;
    }

    void forcingGivesTheWrongRows() {
        QFETCH(QString, criterion);
        QFETCH(QString, script);
        const bool isUnion = criterion.startsWith("no-");
        PassOptions passes = streaming(StreamChoice::Kind::Last);
        passes.forced = {findCriterion(criterion), findCriterion("streamed-input-flattened")};
        const Trace trace =
            box().optimized(script + "STORE r INTO 'r';", isUnion ? Engine::Tez : Engine::MapReduce, passes);
        QCOMPARE(std::ranges::count(trace.decisions(), Outcome::Forced, &Decision::outcome), 1);
        const OutputComparison comparison = must(compareRuns(must(runPlan(trace.start, box().options)),
                                                             must(runPlan(trace.result(), box().options))))
                                                .outputs.first();
        QTEST(static_cast<int>(comparison.missing), "missing");
        QTEST(static_cast<int>(comparison.extra), "extra");
    }

    void comparisonIgnoresOrderInBagsAndTheLastDigits() {
        const auto load = [&](const QByteArray& rows) {
            box().write("rows", rows);
            return must(box().run("r = LOAD 'rows' AS (b:{(n:int)}, d:double); DUMP r;"));
        };
        const OutputComparison comparison = must(compareRuns(load("{(1),(2)}\t0.3\n{}\t1\n{}\t1\n"),
                                                             load("{}\t1\n{(2),(1)}\t0.30000000000000004\n")))
                                                .outputs.first();
        QCOMPARE(comparison.rounded, 1);
        QCOMPARE(comparison.differences.size(), 1);
        QCOMPARE(comparison.differences.first().cells, QStringList({"{}", "1.0"}));
        QCOMPARE(comparison.differences.first().before, 2);
        QCOMPARE(comparison.differences.first().after, 1);
    }

    void autoStreamsTheInputWithTheHotKey() {
        const Decision decision =
            box().optimized(m_join, Engine::MapReduce, streaming(StreamChoice::Kind::Auto)).decisions().last();
        QCOMPARE(decision.shuffle.value().streamedInput, 1);
        VERIFY_CONTAINS(decision.notes.join('\n'),
                        "Hottest keys of clicks, in all 1,000 of its rows: 1 × 900, ");
        VERIFY_CONTAINS(decision.notes.join('\n'), "Streaming it holds at most 900 rows for one key.");
    }

    void histogramOfASampleIsScaledUp() {
        const Plan plan = box().optimized(m_join, Engine::Tez, noPasses()).result();
        const KeyHistogram histogram = must(keySamplerFor(box().options, 1500)(plan, reducerOf(plan).id));
        QVERIFY(histogram.inputs[1].rowsRead < 400);
        QVERIFY(std::abs(histogram.mostRowsHeld(0) - 900) < 100);
        QCOMPARE(histogram.mostRowsHeld(1), 1);
    }

    void chainOfJoinsIsSampledInFewRuns() {
        QString script = m_loads + "a0 = FILTER clicks BY secs < 50;";
        for (int join = 1; join <= 11; ++join) {
            script +=
                phrase("j%1 = JOIN a%2 BY uid, users BY uid; k%1 = FOREACH j%1 GENERATE $0 AS uid, $1 AS secs;"
                       "a%1 = FILTER k%1 BY secs != %1;",
                       join, join - 1);
        }
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            box().write("users", numberedLines(50, [](int n) { return phrase("%1\tuser%1", n); }));
            const Plan plan = box().optimized(script + "DUMP a11;", engine, noPasses()).result();
            QList<const Stage*> joins = inDependencyOrder(plan);
            joins.removeIf([](const Stage* stage) { return !packageOf(*stage); });
            QList<QStringList> alone;
            for (const Stage* join : std::as_const(joins))
                alone << must(keySamplerFor(box().options)(plan, join->id)).describe({});
            const auto sample = keySamplerFor(box().options);
            for (qsizetype join = 0; join < joins.size(); ++join) {
                QCOMPARE(must(sample(plan, joins[join]->id)).describe({}), alone[join]);
                // By now the last run has been made.
                if (join == 8)
                    QVERIFY(QFile::remove(box().path("users")));
            }
        }
    }

    void traceShowsHoldingAndStreaming() {
        box().write("users", "2\tbo\n1\tada\n");
        box().write("clicks", "1\t10\n3\t30\n1\t11\n");
        const Trace trace = box().optimized(m_join, Engine::MapReduce, streaming(StreamChoice::Kind::Last));
        const StageId job = reducerOf(trace.start).id;
        QCOMPARE(eventsOf(traced(trace.start, {job, {"1"}})), "H1 H2 H3 E3 E3 R0");
        QCOMPARE(eventsOf(traced(trace.result(), {job, {"1"}})), "H1 S2 E2 S2 E2 R0");

        const ShuffleTrace whole = traced(trace.result(), {job});
        QVERIFY(whole.complete);
        QCOMPARE(whole.inputs, QStringList({"users", "clicks"}));
        QCOMPARE(whole.groups.first().rows, QList({1, 2, 4}));
        QCOMPARE(whole.rows[2].keyBytes.toHex(' '), "02 80 00 00 01 01");
        const ShuffleTrace reversed = traced(
            box().optimized(m_join, Engine::MapReduce, streaming(StreamChoice::Kind::First)).result(), {job});
        QCOMPARE(reversed.groups.first().rows, QList({2, 4, 1}));
    }

    void traceOfMuchDataIsCapped() {
        const Plan plan = box().optimized(m_join, Engine::MapReduce, noPasses()).result();
        const ShuffleTrace trace = traced(plan, {reducerOf(plan).id, {"1"}, 6});
        QVERIFY(!trace.complete);
        QCOMPARE(trace.rows.size(), 6);
        QVERIFY(eventsOf(trace).startsWith("H1 H2 H3 H4 H5 H6 E901 "));
    }

    void traceFollowsAUnion() {
        const QString script = m_union + "STORE u INTO 'u';";
        box().options.splitBytes = 8000;
        const Plan dealt =
            box().optimized(script, Engine::Tez, {.passes = QList{findPass("union-round-robin")}}).result();
        const ShuffleTrace turns = traced(dealt, {dealt.stages().last()->id});
        QCOMPARE(turns.route, ShuffleTrace::Route::RoundRobin);
        QCOMPARE(turns.partitions, 2);
        QVERIFY(turns.rows[0].partition == 0 && turns.rows[1].partition == 1 && turns.rows[2].partition == 0);

        const Plan direct = box().optimized(script, Engine::Tez).result();
        const ShuffleTrace stored = traced(direct, {direct.stages().last()->id});
        QCOMPARE(stored.route, ShuffleTrace::Route::Stored);
        QCOMPARE(stored.rows.last().via, direct.stages().last()->id);
        QVERIFY(stored.rows.first().partFile != stored.rows.last().partFile);
    }
};

PIGSCOPE_TEST(MechanismTest)

} // namespace pigscope::test

#include "mechanism_test.moc"
