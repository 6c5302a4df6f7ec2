#include "core/compare/structure.h"
#include "core/exec/run.h"
#include "tests/core/passes/verdicts.h"
#include "tests/support/scripts.h"
#include "tests/support/test_registry.h"

#include <QDir>

namespace pigscope::test {

/// The passes that only scripts have, and the others on compiled plans.
class ScriptPassesTest : public QObject {
    Q_OBJECT

    static QString sample(const QString& name) { return sourceText("samples/scripts/" + name + ".pig"); }

    static qsizetype countOf(const Plan& plan, StageKind kind) {
        return std::ranges::count(plan.stages(), kind, &Stage::kind);
    }

private slots:
    void verdicts_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<bool>("onTez");
        QTest::addColumn<QString>("pass");
        QTest::addColumn<QString>("failing");
        const auto row = [](const char* name, bool onTez, const char* pass, const char* failing) {
            QTest::addRow("%s %s %s", name, onTez ? "tez" : "mr", pass)
                << sample(name) << onTez << QString(pass) << QString(failing);
        };
        row("union-group", true, "union-round-robin", "");
        row("union-distinct", true, "union-round-robin", "no-grouping-needed");
        for (const bool onTez : {false, true}) {
            row("order-top", onTez, "order-streaming", "");
            row("group-combined", onTez, "combiner", "");
            row("union-distinct", onTez, "combiner", "");
            row("cogroup-counts", onTez, "combiner", "one-grouped-input");
            row("group-filter-first", onTez, "combiner", "foreach-follows-group");
            row("group-nested-filter", onTez, "combiner", "bag-only-aggregated");
            row("group-size", onTez, "combiner", "algebraic-functions");
            row("shared-load", onTez, "multi-query", "");
        }
        row("shared-self-join", true, "multi-query", "no-other-input one-edge-each");
        row("shared-after-shuffle", false, "multi-query", "shuffle-is-free");
        row("shared-after-shuffle", true, "multi-query", "");
        row("join-streams", false, "join-streaming", "");
        row("join-outer", false, "join-streaming", "projections-only streamed-input-flattened");
        row("join-filter-between", false, "join-streaming", "package-foreach-root");
        row("join-keeps-bag", false, "join-streaming", "streamed-input-flattened");
        row("group-combined", false, "join-streaming", "union-map-leaf no-combiner projections-only");
        row("union-group", true, "union-elimination", "");
        row("union-limit", true, "union-elimination", "no-limit");
        row("union-parallel", true, "union-elimination", "no-parallel");
        row("union-rank", true, "union-elimination", "no-rank");
        row("union-unsafe-store", true, "union-elimination", "parallel-safe-store");
        row("union-second-edge", true, "union-elimination", "no-parallel-edge");
        row("union-side-input", true, "union-elimination", "no-side-input");
        row("union-cycle", true, "union-elimination", "no-cycle");
    }

    void verdicts() {
        QFETCH(QString, script);
        QFETCH(bool, onTez);
        QFETCH(QString, pass);
        QFETCH(QString, failing);
        const Decision decision =
            decisionsOf(traceOf(script, onTez ? Engine::Tez : Engine::MapReduce), *findPass(pass)).last();
        QCOMPARE(criteriaThat(Status::Fail, decision).join(' '), failing);
        QCOMPARE(decision.outcome, failing.isEmpty() ? Outcome::Applied : Outcome::Blocked);
        for (const Finding& finding : decision.findings)
            QVERIFY(finding.status != Status::Fail ||
                    (!finding.fix.isEmpty() && finding.evidence.first().source.line > 0));
    }

    void everySampleIsListedAndRuns() {
        for (const QString& file : QDir(sourcePath("samples/scripts")).entryList({"*.pig"})) {
            VERIFY_CONTAINS(sourceText("samples/catalog.json"), "scripts/" + file);
            const Inspection inspection = must(inspectScript(sourceText("samples/scripts/" + file)));
            QVERIFY2(inspection.warnings.isEmpty(), qPrintable(file));
            for (const Trace& trace : inspection.traces)
                QVERIFY2(must(runPlan(trace.result(), {.data = {sourcePath("samples/scripts")}}))
                                 .outputs.first()
                                 .rowCount > 0,
                         qPrintable(file));
        }
    }

    void anOpaqueFunctionLeavesTheCombinerUnknown() {
        const Decision decision =
            decisionsOf(traceOf(sampleLoads + "x = FOREACH (GROUP web BY url) GENERATE a.Median(web.secs);",
                                Engine::Tez),
                        combiner())
                .first();
        QCOMPARE(criteriaThat(Status::Unknown, decision), QStringList{"algebraic-functions"});
        QCOMPARE(decision.outcome, Outcome::Blocked);
        QVERIFY(decision.assumed);
    }

    void aGroupThatAggregatesNothingIsNoCandidate() {
        QVERIFY(!decisionsOf(traceOf(sampleLoads + "x = GROUP web BY url;", Engine::Tez), combiner())
                     .first()
                     .candidate);
    }

    void theCombinerFollowsALimitIntoTheNextJob() {
        const Plan plan =
            traceOf(sampleLoads + "c = FOREACH (GROUP web BY url) GENERATE COUNT(web); x = LIMIT c 2;",
                    Engine::MapReduce)
                .result();
        QVERIFY(!plan.stages().first()->combiner.isEmpty());
    }

    void roundRobinTakesTheSortAway() {
        const Plan plan = traceOf(sample("union-parallel"), Engine::Tez).result();
        QCOMPARE(std::ranges::count(plan.edges(), EdgeKind::RoundRobin, &Edge::kind), 2);
        QVERIFY(unionInputOf(*plan.stages().last()));
    }

    void aUnionIsEliminatedWithoutRoundRobinToo() {
        const QString script = sample("union-group");
        QVERIFY(sameStructure(traceOf(script, Engine::Tez, {.switchedOff = {&unionRoundRobin()}}).result(),
                              traceOf(script, Engine::Tez).result()));
    }

    void aUnionOfBranchesDoesNotShareTheEdgeOfATable() {
        const QString script = sampleLoads +
                               "w = FOREACH web GENERATE *; u = UNION web, w;"
                               "g = FOREACH (GROUP u BY uid) GENERATE group AS uid; h = FOREACH g GENERATE *;"
                               "v = UNION g, h; x = JOIN v BY uid, web BY uid USING 'replicated';";
        const Decision decision = decisionsOf(traceOf(script, Engine::Tez), unionElimination()).last();
        QCOMPARE(decision.subject, "u");
        QCOMPARE(criteriaThat(Status::Fail, decision), QStringList{"no-parallel-edge"});
    }

    void joinsStreamOnTezWhenAsked() {
        const Trace trace =
            traceOf(sample("union-second-edge"), Engine::Tez, {.passes = QList{&joinStreaming()}});
        QCOMPARE(trace.decisions().size(), 1);
        QCOMPARE(trace.decisions().first().headline, "Join “pairs” streams web");
    }

    void groupsShareOneShuffle() {
        const Trace trace = traceOf(sample("shared-load"), Engine::MapReduce);
        QCOMPARE(trace.opened.stages().size(), 3);
        QCOMPARE(trace.result().stages().size(), 1);
        QCOMPARE(packageOf(*trace.result().stages().first())->as<ops::Package>()->parts.size(), 2);
    }

    void aPlainLoadIsReadAgainRatherThanCopied() {
        const Trace trace =
            traceOf(sampleLoads + "again = FOREACH web GENERATE uid; x = JOIN web BY uid, again BY uid;",
                    Engine::MapReduce);
        QCOMPARE(trace.result().stages().size(), 1);
        QCOMPARE(trace.decisions().last().headline, "The readers of “web” load it themselves");
    }

    void branchesMergeIntoAUnionOnlyIfItWillGo() {
        const QString script =
            sampleLoads + "SPLIT web INTO a IF secs > 9, b OTHERWISE; u = UNION a, b; DUMP u;";
        QCOMPARE(countOf(traceOf(script, Engine::Tez).result(), StageKind::Vertex), 1);
        const Trace kept = traceOf(script, Engine::Tez, {.switchedOff = {&unionElimination()}});
        QCOMPARE(countOf(kept.result(), StageKind::Vertex), 3);
        QCOMPARE(decisionsOf(kept, multiQuery()).first().headline, "1 of the 2 readers of “web” is merged");
    }
};

PIGSCOPE_TEST(ScriptPassesTest)

} // namespace pigscope::test

#include "script_passes_test.moc"
