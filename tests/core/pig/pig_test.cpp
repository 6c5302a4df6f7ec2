#include "core/base/wording.h"
#include "core/passes/pipeline.h"
#include "core/pig/explainable_script.h"
#include "core/pig/pig_explainer.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QTemporaryDir>

namespace pigscope::test {

class PigTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QString pathOf(const QString& name) const { return m_folder->filePath(name); }
    [[nodiscard]] QString left(const QString& name) const { return must(readTextFile(pathOf(name))).text; }
    void put(const QString& name, const QString& text) const {
        QVERIFY(writeFile(pathOf(name), text.toUtf8()));
    }

    [[nodiscard]] PigRequest request() const {
        return {.program = m_standIn, .script = {pathOf("it's a; sh touch owned (1).pig"), "a = LOAD '$in';"}};
    }

    [[nodiscard]] bool childIsGone() const { return hasEnded(pathOf("child")); }

    const QString m_standIn = standInPig();
    std::unique_ptr<QTemporaryDir> m_folder;

private slots:
    void clusterCommandSaysThatSetWins() {
        const InspectOptions options{.passes = {.switchedOff = {findPass("combiner")}}};
        VERIFY_CONTAINS(
            must(pigCommand("s.pig", options, {{"pig.exec.nocombiner", "false"}})).notInPig.join(' '),
            "The script sets pig.exec.nocombiner");
    }
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        put("stdout", sourceText("samples/union-group.txt"));
    }

    void opensWhatPigPrints() {
        PigRequest asked = request();
        asked.mode = PigMode::TezLocal;
        asked.options.passes.switchedOff = {&unionElimination()};
        QCOMPARE(must(inspect(must(explainWithPig(asked)))).traces.first().opened.engine(), Engine::Tez);
        QVERIFY(left("arguments").startsWith("-Dpig.tez.opt.union=false\n-x\ntez_local\n"));
        QCOMPARE(left("script"), explainableScript(asked.script.text));
    }

    void givesPigSomethingToPlan_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("given");
        const auto store = [](const char* alias, int number) {
            return phrase("STORE %1 INTO '/tmp/temp0/tmp%2' USING org.apache.pig.impl.io.InterStorage();",
                          QString(alias), number);
        };
        const QString load = "a = LOAD 'f';";
        QTest::newRow("dumps") << load + "dump a\nrmf o/*\nDUMP\n$x;"
                               << load + store("a", 1) + "\nrmf o/*\n\n" + store("$x", 2) + ';';
        QTest::newRow("no store") << load + " -- store" << load + " -- store\n;\n" + store("@", 1) + '\n';
        QTest::newRow("quit") << load + "quit; STORE a INTO 'o';" << load + "\n;\n" + store("@", 1) + '\n';
        const QString plain = "dump = LOAD 'dump x'; b = ORDER dump BY\ndump DESC; STORE b INTO 'o';";
        QTest::newRow("a store") << plain << plain;
    }

    void givesPigSomethingToPlan() {
        QFETCH(QString, script);
        QTEST(explainableScript(script), "given");
    }

    void checkCitesTheLinesOfTheScript() {
        put("stdout", sourceText("samples/join-count-needs-bag.txt"));
        put("s.pig",
            "users = LOAD 'u' AS (uid);\nweb = LOAD 'w' AS (uid);\n\ng = COGROUP users BY uid, web BY uid;");
        const ProgramRun run = runProgram({"check", pathOf("s.pig"), "--pig", m_standIn});
        VERIFY_CONTAINS(run.output, "line 4 ");
        QVERIFY2(!run.output.contains(QRegularExpression(R"(line \d\d)")), qPrintable(run.output));
    }

    void warnsOfAnOptionThatPigWillNotFollow() {
        put("s.pig", "SET opt.multiquery true; a = LOAD 'f';");
        const auto errorsWith = [&](const char* skipped) {
            return runProgram({"check", pathOf("s.pig"), "--pig", m_standIn, "--skip", skipped}).errors;
        };
        VERIFY_CONTAINS(errorsWith("join-streaming"), "warning: Pig has no switch for join-streaming");
        VERIFY_CONTAINS(errorsWith("multi-query"), "warning: The script sets opt.multiquery");
        QVERIFY(!errorsWith("combiner").contains("warning"));
    }

    void namesAndValuesStayOutOfTheGruntCommand() {
        PigRequest asked = request();
        asked.options.parameters = {{"in", "a b; sh rm x"}, {"n", "5"}};
        QVERIFY(explainWithPig(asked));
        const QString command = left("arguments").trimmed().section('\n', -1);
        QVERIFY2(command.contains(QRegularExpression(R"(^explain -script [\w./+-]+ -param_file [\w./+-]+$)")),
                 qPrintable(command));
        QCOMPARE(left("parameters"), "in=\"a b; sh rm x\"\nn=5\n");
        QVERIFY(!QFile::exists(command.section(' ', 2, 2)));
    }

    void aValueCannotLeaveItsQuotes_data() {
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("written");
        // NOLINTBEGIN(modernize-raw-string-literal): moc misreads raw strings that hold quotes
        QTest::newRow("empty") << ""
                               << "p=\"\"";
        QTest::newRow("quotes") << "it's \"x\""
                                << "p=\"it's \\\"x\\\"\"";
        QTest::newRow("command") << "`date`"
                                 << "p=\"`date`\"";
        QTest::newRow("line break") << "a\nq=`date`"
                                    << "p=\"a\\u000aq=`date`\"";
        QTest::newRow("escaped quote") << "\\u0022"
                                       << "p=\"\\u005cu0022\"";
        QTest::newRow("dollar") << "$HOME"
                                << "p=\"\\$HOME\"";
        QTest::newRow("not ASCII") << "é"
                                   << "p=\"\\u00e9\"";
        // NOLINTEND(modernize-raw-string-literal)
    }

    void aValueCannotLeaveItsQuotes() {
        QFETCH(QString, value);
        QTEST(must(pigParameter("p", value)), "written");
    }

    void refusesAParameterThatPigCannotBeGiven() {
        VERIFY_CONTAINS(errorOf(pigParameter("p", "dir\\")), "ends in a backslash");
        PigRequest asked = request();
        asked.options.parameters = {{"a\n", "1"}};
        VERIFY_CONTAINS(errorOf(explainWithPig(asked)), "name of a parameter");
        QVERIFY(!QFile::exists(pathOf("arguments")));
    }

    void showsPigsErrorAtItsPlaceInTheScript() {
        put("stdout", "");
        put("status", "6");
        put("stderr", "2024-03-01 10:00:00,123 [main] INFO  org.apache.pig.Main - Logging error messages\n"
                      "2024-03-01 10:00:01,456 [main] ERROR org.apache.pig.tools.grunt.Grunt - ERROR 1025: \n"
                      "<file /tmp/pigscope-abc/script.pig, line 3, column 23> Invalid field projection.\n"
                      "Details at logfile: /tmp/pig.log\n");
        const Diagnostic error = explainWithPig(request()).error();
        QCOMPARE(error.location, (SourceLocation{request().script.name, 3, 24}));
        QCOMPARE(error.message.simplified(), "Pig failed with status 6: ERROR 1025: Invalid field projection.");
    }

    void findsThePlaceOfAnErrorOfGruntsOrInAMacro() {
        put("stdout", "");
        put("status", "8");
        put("stderr", "ERROR 1000: Error during parsing. Encountered foo at line 3, column 2.\nWas expecting "
                      "one of:\n  cat");
        const Diagnostic error = explainWithPig(request()).error();
        QCOMPARE(error.location, (SourceLocation{request().script.name, 3, 2}));
        QVERIFY(!error.message.contains("expecting"));
        put("stderr", "ERROR 1025: at expanding macro 'm' (:4)\n<line 2, column 25> Invalid field projection.");
        QCOMPARE(explainWithPig(request()).error().location.line, 4);
    }

    void saysWhenThereIsNoPigOrNoPlan() {
        put("stdout", "Error: JAVA_HOME is not set.\n");
        VERIFY_CONTAINS(errorOf(explainWithPig(request())),
                        "Pig printed no plan: Error: JAVA_HOME is not set.");
        PigRequest asked = request();
        asked.program = pathOf("no-pig");
        VERIFY_CONTAINS(errorOf(explainWithPig(asked)), "cannot run");
    }

    void stopsAPigThatPrintsTooMuch() {
        QFile printed(pathOf("stdout"));
        QVERIFY(printed.open(QIODevice::WriteOnly) && printed.resize(maxInputBytes + 1));
        VERIFY_CONTAINS(errorOf(explainWithPig(request())), "limit of 64 MB");
    }

    void stopsAtTheTimeLimit() {
        put("hang", "");
        PigRequest asked = request();
        asked.timeLimit = std::chrono::milliseconds(200);
        VERIFY_CONTAINS(errorOf(explainWithPig(asked)), "no answer in 0.2 s");
    }

    void cancelStopsPigAndItsChildren() {
        put("hang", "");
        PigExplainer explainer;
        int answers = 0;
        connect(&explainer, &PigExplainer::explained, this, [&] { ++answers; });
        connect(&explainer, &PigExplainer::failed, this, [&] { ++answers; });
        explainer.start(request());
        QTRY_VERIFY(QFile::exists(pathOf("child")));
        QVERIFY(explainer.isRunning() && !childIsGone());
        explainer.cancel();
        QTRY_VERIFY(childIsGone());
        QCOMPARE(answers, 0);

        QFile::remove(pathOf("hang"));
        explainer.start(request());
        QTRY_COMPARE(answers, 1);
        QVERIFY(!explainer.isRunning());
    }

    void theCommandLineAsksPigOnlyWhenToldTo() {
        put("a b.pig", "a = LOAD '$in';");
        runProgram({"check", pathOf("a b.pig")});
        QVERIFY(!QFile::exists(pathOf("arguments")));
        const ProgramRun run =
            runProgram({"check", pathOf("a b.pig"), "--pig", m_standIn, "--pig-mode", "tez", "-p", "in=x y"});
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.output, "already eliminated");
        QCOMPARE(left("parameters"), "in=\"x y\"\n");
        VERIFY_CONTAINS(
            runProgram({"check", pathOf("a b.pig"), "--pig", m_standIn, "--pig-mode", "spark"}).errors,
            "local, tez_local, mapreduce or tez");
    }

    void theClusterCommandMatchesTheOptions() {
        InspectOptions options{.engine = Engine::Tez};
        options.parameters = {{"day", "it's"}};
        options.passes.switchedOff = {&unionElimination(), &orderStreaming(), findPass("combiner")};
        options.passes.forced = {findCriterion("no-limit")};
        const PigCommand command = must(pigCommand("my script.pig", options));
        QCOMPARE(command.shellLine(), "pig -Dpig.exec.nocombiner=true -Dpig.tez.opt.union=false -x tez "
                                      "-p 'day=\"it'\\''s\"' -f 'my script.pig'");
        QCOMPARE(command.notInPig, (QStringList{"Pig has no switch for order-streaming: it always runs.",
                                                "Pig cannot be forced past no-limit."}));
    }

    void onlyStreamingTheLastInputIsPigsOwn() {
        InspectOptions options;
        QCOMPARE(must(pigCommand("a.pig", options)).notInPig, QStringList());
        options.passes.stream.kind = StreamChoice::Kind::First;
        VERIFY_CONTAINS(must(pigCommand("a.pig", options)).notInPig.join(' '), "always streams the last input");
        QCOMPARE(runProgram({"pig-command", "a.pig", "--stream", "last"}).output,
                 "pig -x mapreduce -f a.pig\n");
    }
};

PIGSCOPE_TEST(PigTest)

} // namespace pigscope::test

#include "pig_test.moc"
#include "tests/support/stand_in_pig.h"
