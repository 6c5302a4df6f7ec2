#include "core/compare/diff.h"
#include "core/exec/run.h"
#include "core/inspect/history.h"
#include "core/inspect/saved_inspection.h"
#include "core/passes/logical/logical_pass.h"
#include "core/passes/pipeline.h"
#include "core/pig/pig_command.h"
#include "core/reports/text_report.h"
#include "tests/support/scripts.h"
#include "tests/support/test_registry.h"
#include <QTemporaryDir>

namespace pigscope::test {

class LogicalPassesTest : public QObject {
    Q_OBJECT

    /// Where the first step that begins with `start` comes in the plan.
    static qsizetype placeOf(const QStringList& steps, const QString& start) {
        const auto found =
            std::ranges::find_if(steps, [&](const QString& step) { return step.startsWith(start); });
        return found == steps.end() ? -1 : found - steps.begin();
    }

    static QList<Decision> decided(const QString& script, const Pass& pass, const PassOptions& options = {}) {
        const Trace trace = traceOf(sampleLoads + script + "DUMP x;", Engine::Tez, options);
        return compareAt(trace, positionOf(trace, &pass).value()).decisions;
    }

    static QString skippedIn(const Trace& trace) {
        QStringList ids;
        for (const PassRun& run : trace.logicalRuns) {
            if (!run.skipped.isEmpty())
                ids << run.pass->info().id;
        }
        return ids.join(' ');
    }

    static inline const QString filteredJoin = "j = JOIN web BY uid, users BY uid;\nf = FILTER j BY age > 1 "
                                               "AND secs > age;\nx = FOREACH f GENERATE name;\n";

private slots:
    void comesBefore_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("earlier");
        QTest::addColumn<QString>("later");
        const QString join = "j = JOIN web BY uid, users BY uid;";
        const QString left = "j = JOIN web BY uid LEFT, users BY uid;";
        const QString words = "w = FOREACH web GENERATE uid, FLATTEN(TOKENIZE(url)) AS word;";
        QTest::newRow("filter above a join") << join + "x = FILTER j BY age > 1;"
                                             << "Filter"
                                             << "Package";
        QTest::newRow("not one of both sides") << join + "x = FILTER j BY age > secs;"
                                               << "Package"
                                               << "Filter";
        QTest::newRow("above the kept side") << left + "x = FILTER j BY secs > 1;"
                                             << "Filter"
                                             << "Package";
        QTest::newRow("not above the padded side") << left + "x = FILTER j BY age IS NULL;"
                                                   << "Package"
                                                   << "Filter";
        QTest::newRow("SAMPLE stays") << join + "x = SAMPLE j 0.5;"
                                      << "Package"
                                      << "Filter";
        QTest::newRow("on the key of a group") << "g = GROUP web BY uid; x = FILTER g BY group > 1;"
                                               << "Filter"
                                               << "Package";
        const QString cogroup = "g = COGROUP web BY uid + 1, users BY uid;";
        QTest::newRow("on a computed key of a cogroup") << cogroup + "x = FILTER g BY group > 1;"
                                                        << "Filter uid > 1"
                                                        << "Rearrange by uid + 1";
        QTest::newRow("not with a function") << cogroup + "x = FILTER g BY ABS(group) > 1;"
                                             << "Package"
                                             << "Filter";
        QTest::newRow("not on a computed key of a group")
            << "g = GROUP web BY uid + 1; x = FILTER g BY group > 1;"
            << "Package"
            << "Filter";
        QTest::newRow("on the key column of a flattened group")
            << "g = GROUP web BY uid; f = FOREACH g GENERATE FLATTEN(web); x = FILTER f BY uid > 1;"
            << "Filter"
            << "Package";
        QTest::newRow("not on another column")
            << "g = GROUP web BY uid; f = FOREACH g GENERATE FLATTEN(web); x = FILTER f BY secs > 1;"
            << "Package"
            << "Filter";
        QTest::newRow("a condition with a scalar is not cut")
            << join + "one = LIMIT users 1; x = FILTER j BY secs > one.age AND age > 1;"
            << "Package j"
            << "Filter";
        QTest::newRow("above a union")
            << "u = UNION web, (LOAD 'm' AS (uid:int, url:chararray, secs:int)); x = FILTER u BY secs > 1;"
            << "Filter"
            << "Union";
        QTest::newRow("not above what it reads")
            << "f = FOREACH web GENERATE secs * 2 AS d; x = FILTER f BY d > 1;"
            << "Foreach"
            << "Filter";
        QTest::newRow("not above a limit") << "l = LIMIT web 3; x = FILTER l BY secs > 1;"
                                           << "Limit"
                                           << "Filter";
        QTest::newRow("limit above a foreach") << "x = LIMIT web 3;"
                                               << "Limit"
                                               << "Cast";
        QTest::newRow("not above a flatten") << words + "x = LIMIT w 3;"
                                             << "Foreach"
                                             << "Limit";
        QTest::newRow("flatten below a join") << words + "x = JOIN w BY uid, users BY uid;"
                                              << "Package"
                                              << "Foreach: w::uid, FLATTEN";
        QTest::newRow("not if it is the key") << words + "x = JOIN w BY word, users BY name;"
                                              << "Foreach: uid, FLATTEN"
                                              << "Package";
        QTest::newRow("not on the padded side") << words + "x = JOIN users BY uid LEFT, w BY uid;"
                                                << "Foreach: uid, FLATTEN"
                                                << "Package";
        QTest::newRow("a rule can be disabled")
            << "SET pig.optimizer.rules.disabled 'PushUpFilter';" + join + "x = FILTER j BY age > 1;"
            << "Package"
            << "Filter";
    }

    void comesBefore() {
        QFETCH(QString, script);
        QFETCH(QString, earlier);
        QFETCH(QString, later);
        const QStringList steps = stepsOf(sampleLoads + script + "DUMP x;");
        QVERIFY2(placeOf(steps, earlier) >= 0 && placeOf(steps, earlier) < placeOf(steps, later),
                 qPrintable(steps.join('\n')));
    }

    void aConditionIsSplitAndMergedAgain() {
        const QStringList steps =
            stepsOf(sampleLoads + "w = FILTER web BY uid > 0; j = JOIN w BY uid, users BY uid;"
                                  "x = FILTER j BY secs > 1 AND age > 2 AND secs > age; DUMP x;");
        QCOMPARE(steps.filter("Filter"), (QStringList{"Filter (uid > 0) AND (secs > 1)", "Filter age > 2",
                                                      "Filter w::secs > users::age"}));
    }

    void constantsAreWorkedOut_data() {
        QTest::addColumn<QString>("item");
        QTest::addColumn<QString>("folded");
        QTest::newRow("arithmetic") << "$0 * (60 * 60)"
                                    << "$0 * 3600";
        QTest::newRow("functions") << "CONCAT(UPPER('a'), 'b')"
                                   << "'Ab'";
        QTest::newRow("a null") << "1 / 0"
                                << "NULL";
        QTest::newRow("a bag") << "FLATTEN(TOKENIZE('a b'))"
                               << "FLATTEN({(a),(b)})";
        QTest::newRow("not at random") << "RANDOM() * 2"
                                       << "RANDOM() * 2.0";
        QTest::newRow("not the user's own") << "mine(1 + 1)"
                                            << "mine(2)";
        QTest::newRow("not what text would change") << "TOTUPLE('a,b', 'c')"
                                                    << "TOTUPLE('a,b', 'c')";
    }

    void constantsAreWorkedOut() {
        QFETCH(QString, item);
        QFETCH(QString, folded);
        QCOMPARE(stepsOf("x = FOREACH (LOAD 'in') GENERATE " + item + "; DUMP x;").value(1),
                 "Foreach: " + folded);
    }

    void aDecisionSaysWhereEachPartOfAFilterWent() {
        const Decision decision = decided(filteredJoin, filterPushdown()).first();
        QCOMPARE(decision.headline, "Part of FILTER “f” moves above JOIN “j”");
        QCOMPARE(decision.source.line, 4);
        VERIFY_CONTAINS(decision.notes.value(0), "secs > users::age stops below JOIN “j” (columns-from-input)");
        VERIFY_CONTAINS(decision.notes.value(1), "age > 1 stops below the cast of “users”");
    }

    void whatStaysNamesItsCriterionAndIsNoCandidate() {
        const Decision decision =
            decided("j = JOIN web BY uid LEFT, users BY uid;\nx = FILTER j BY age IS NULL;", filterPushdown())
                .first();
        QCOMPARE(decision.outcome, Outcome::Blocked);
        QVERIFY(!decision.candidate);
        QCOMPARE(decision.findingsByUrgency().first().criterion->id, "kept-side");
        QCOMPARE(decision.findingsByUrgency().first().evidence.last().source.line, 3);
    }

    void pruningNamesColumnsAndMapKeys() {
        QCOMPARE(decided(filteredJoin, columnPruning()).first().notes,
                 (QStringList{"LOAD “web” drops url.", "LOAD “users” drops city."}));
        const QString maps = "m = LOAD 'm' AS (id:int, tags:map[]); f = FILTER m BY tags#'os' == 'x';";
        VERIFY_CONTAINS(
            decided(maps + "x = FOREACH f GENERATE id, tags#'app';", columnPruning()).first().notes.value(0),
            "asks the loader for app and os alone");
        QVERIFY(!decided(maps + "x = FOREACH f GENERATE id, tags;", columnPruning()).first().rewrites());
    }

    void aLoaderThatTakesFiltersIsNamed() {
        VERIFY_CONTAINS(decided("o = LOAD 'o' USING OrcStorage(); x = FILTER o BY $0 > 1;", filterPushdown())
                            .first()
                            .notes.value(0),
                        "hands the condition to OrcStorage");
    }

    void aLimitTakesAlongOneOfAnEarlierBatch() {
        const Trace trace =
            traceOf(sampleLoads +
                        "s = ORDER web BY secs; top = LIMIT s 5; STORE top INTO 'o'; x = LIMIT top 2; DUMP x;",
                    Engine::Tez);
        const RunResult run = must(runPlan(trace.result(), {.data = {sourcePath("samples/scripts")}}));
        QCOMPARE(run.outputs.first().rowCount, 5);
        QCOMPARE(run.outputs.last().rowCount, 2);
    }

    void aUnionsInputsEndUpWithTwoLimits() {
        const Trace trace = traceOf(
            sampleLoads + "u = UNION web, (LOAD 'm' AS (a:int, b:chararray, c:int)); x = LIMIT u 3; DUMP x;",
            Engine::Tez);
        const Comparison step = compareAt(trace, positionOf(trace, &limitPushdown()).value());
        QCOMPARE(step.after.stages().size() - step.before.stages().size(), 2 * 2 + 2);
    }

    void rulesAreSwitchedOffByExactNames_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("skipped");
        QTest::newRow("Pig's") << "PushUpFilter"
                               << "filter-pushdown";
        QTest::newRow("an id") << "column-pruning"
                               << "column-pruning";
        QTest::newRow("a lesser rule") << "AddForEach"
                                       << "";
        QTest::newRow("all") << "all" << passIds().first(logicalPasses().size()).join(' ');
        QTest::newRow("All") << "All"
                             << "?";
        QTest::newRow("letter case") << "pushupfilter"
                                     << "?";
        QTest::newRow("a space") << " PushUpFilter"
                                 << "?";
    }

    void rulesAreSwitchedOffByExactNames() {
        QFETCH(QString, name);
        QFETCH(QString, skipped);
        const QString script = sampleLoads + filteredJoin + "DUMP x;";
        for (const Trace& trace :
             {traceOf(script, Engine::Tez, {.rulesOff = {name}}),
              traceOf(phrase("SET %1 'GroupByConstParallelSetter,%2';", disabledRulesProperty, name) + script,
                      Engine::Tez)}) {
            QCOMPARE(trace.warnings.isEmpty() ? skippedIn(trace) : skippedIn(trace) + '?', skipped);
        }
    }

    void pigIsGivenItsOwnNames() {
        const PassOptions options{.switchedOff = {&limitPushdown()},
                                  .rulesOff = {"AddForEach", "foreach-merging"}};
        QCOMPARE(must(pigCommand("a.pig", {.passes = options})).shellLine(),
                 "pig -x mapreduce -t AddForEach -t MergeForEach -t LimitOptimizer -t NestedLimitOptimizer -f "
                 "a.pig");
    }

    void stepsJoinUpAndShowTheirEvidence() {
        const Trace trace = traceOf(sampleLoads + filteredJoin + "DUMP x;", Engine::MapReduce);
        Plan last = compareAt(trace, {.part = TracePart::Logical}).before;
        QCOMPARE(sizeText(last), "6 statements");
        for (qsizetype run = 0; run < trace.logicalRuns.size(); ++run) {
            for (qsizetype index = 0; index < trace.logicalRuns[run].steps.size(); ++index) {
                const Comparison step = compareAt(trace, {run, index, {}, TracePart::Logical});
                QVERIFY(PlanDiff(last, step.before).isEmpty());
                QCOMPARE(PlanDiff(step.before, step.after).isEmpty(), !step.verdict.value().rewrites());
                for (const Finding& finding : step.verdict.value().findings) {
                    for (const Evidence& evidence : finding.evidence)
                        QVERIFY(findOperator(step.before.find(evidence.stage), evidence.op));
                }
                last = step.after;
            }
        }
    }

    void theTextReportHasThemOnce() {
        QCOMPARE(
            textReport(must(inspectScript(sampleLoads + filteredJoin + "DUMP x;"))).count("moves above JOIN"),
            1);
    }

    void aSavedInspectionKeepsTheRulesAndTheStep() {
        const SourceText source{"a.pig", sampleLoads + filteredJoin + "DUMP x;"};
        const PassOptions options{.switchedOff = {&forEachMerging()}, .rulesOff = {"AddForEach"}};
        const Trace trace = traceOf(source.text, Engine::Tez, options);
        const QTemporaryDir folder;
        for (const TracePosition& position :
             {TracePosition{.part = TracePart::Logical}, TracePosition{1, 0, {}, TracePart::Logical},
              TracePosition(), TracePosition{.part = TracePart::Final}}) {
            QVERIFY(saveInspection(
                {.source = source, .options = {.passes = options}, .bookmark = Bookmark::at(trace, position)},
                folder.filePath("a")));
            const SavedInspection saved =
                must(readTextFile(folder.filePath("a")).and_then(readSavedInspection));
            QCOMPARE(saved.options.passes.rulesOff, options.rulesOff);
            QCOMPARE(saved.options.passes.switchedOff, options.switchedOff);
            QVERIFY(saved.bookmark.value().positionIn(trace) == position);
        }
    }

    void unusedColumnsAreNotLoaded() {
        const Plan plan =
            traceOf(sampleLoads + "f = FILTER users BY age > 1; x = FOREACH f GENERATE city; DUMP x;",
                    Engine::MapReduce)
                .opened;
        const Operator& load = rootOf(plan.stages().first()->map.first());
        QCOMPARE(load.as<ops::Load>()->requiredFields.value(), (QList{2, 3}));
        QCOMPARE(load.schema.size(), 2);
    }

    void distinctNeedsEveryColumn() {
        const Plan plan =
            traceOf(sampleLoads + "d = DISTINCT users; x = FOREACH d GENERATE city; DUMP x;", Engine::MapReduce)
                .opened;
        QVERIFY(!rootOf(plan.stages().first()->map.first()).as<ops::Load>()->requiredFields);
    }

    void aColumnThatIsReadTwiceIsComputedOnce() {
        QCOMPARE(stepsOf(sampleLoads + "x = FOREACH web GENERATE secs + 1; DUMP x;").size(), 3);
        QCOMPARE(stepsOf(sampleLoads + "x = FOREACH web GENERATE secs * secs; DUMP x;").size(), 4);
    }
};

PIGSCOPE_TEST(LogicalPassesTest)

} // namespace pigscope::test

#include "logical_passes_test.moc"
