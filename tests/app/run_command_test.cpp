#include "core/base/text_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace pigscope::test {

class RunCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const QByteArray m_loads =
        "users = LOAD 'users' AS (uid:int, name:chararray); clicks = LOAD 'clicks' AS (uid:int);\n";
    const QByteArray m_join = m_loads + "j = JOIN users BY uid LEFT, clicks BY uid; STORE j INTO 'joined';";

    ProgramRun run(const QByteArray& script, const QStringList& options = {}) {
        return runProgram(QStringList{"run", "-", "--data-dir", m_folder.path()} + options, script);
    }

private slots:
    void initTestCase() {
        QVERIFY(writeFile(m_folder.filePath("users"), "1\tada\n2\tbo\n"));
        QVERIFY(writeFile(m_folder.filePath("clicks"), "uid\n1\n1\n"));
    }

    void printsRowsAndWarnsApart() {
        const ProgramRun result = run(m_join);
        QCOMPARE(result.status, 0);
        QCOMPARE(result.output, "1\tada\t1\n1\tada\t1\n2\tbo\t\n");
        VERIFY_CONTAINS(result.errors, "clicks:1:1: warning: 1 value of uid did not convert to int");
    }

    void provesWhetherAnEditKeepsTheRows() {
        const auto against = [&](const QByteArray& edited) {
            must(writeFile(m_folder.filePath("edited.pig"), edited));
            return run(m_join, {"--against", m_folder.filePath("edited.pig")});
        };
        QCOMPARE(against(QByteArray(m_join).replace("; STORE", " USING 'replicated'; STORE")).status, 0);
        const ProgramRun inner = against(QByteArray(m_join).replace(" LEFT", ""));
        QCOMPARE(inner.status, 1);
        VERIFY_CONTAINS(inner.output, "3 before and 2 after; 1 missing, 0 extra\n  - (2,bo,)");
    }

    void scriptRunsAgainstPigsPlanOfIt() {
        const QString script = m_folder.filePath("own.pig");
        must(writeFile(script, m_join));
        const QString printed = runProgram({"explain", script, "--engine", "tez", "--format", "json"}).output;
        must(writeFile(m_folder.filePath("plan.json"),
                       QString(printed)
                           .replace(QRegularExpression("(path.: .)joined"), R"(\1file:///demo/joined)")
                           .toUtf8()));
        const ProgramRun both = run(m_join, {"--against", m_folder.filePath("plan.json")});
        VERIFY_CONTAINS(both.output, "file:///demo/joined: Same rows (3)");
        QVERIFY2(both.output.contains(QRegularExpression(R"(Stages +3 +3)")), qPrintable(both.output));
    }

    void optimizedPlanOpensAgainAsItIs() {
        const QString script = "samples/scripts/union-distinct.pig";
        const QString file = m_folder.filePath("optimized.json");
        must(writeFile(file,
                       runProgram({"explain", script, "--engine", "tez", "--format", "json"}).output.toUtf8()));
        QCOMPARE(runProgram({"explain", file}).output,
                 runProgram({"explain", script, "--engine", "tez"}).output);
    }

    void forcedPlanStaysMarkedWhenItIsPrintedAndOpened() {
        for (const QString& format : QStringList{"text", "json"}) {
            const QString file = m_folder.filePath("forced." + format);
            must(writeFile(file, runProgram({"explain", "samples/scripts/union-limit.pig", "--engine", "tez",
                                             "--force", "no-limit", "--format", format})
                                     .output.toUtf8()));
            VERIFY_CONTAINS(runProgram({"check", file}).errors, "this plan was forced past no-limit");
            VERIFY_CONTAINS(runProgram({"diff", file, file}).output, ", forced)");
        }
        VERIFY_CONTAINS(runProgram({"check", "samples/union-limit.txt", "--force", "no-limit"}).output,
                        "1 forced");
    }

    void pigCommandOfAnInspectionNamesItsScript() {
        const QString script = m_folder.filePath("day.pig");
        const QString saved = m_folder.filePath("day.pigscope");
        must(writeFile(script, "a = LOAD '$DAY'; STORE a INTO 'out';"));
        QCOMPARE(runProgram({"save", script, "-p", "DAY=monday", "--engine", "tez", "-o", saved}).status, 0);
        QCOMPARE(runProgram({"pig-command", saved}).output, "pig -x tez -p DAY=monday -f day.pig\n");
        QCOMPARE(runProgram({"pig-command", "samples/union-store.txt"}).status, 2);
        QCOMPARE(runProgram({"pig-command", "samples"}).status, 2);
    }

    void severalOutputsGetHeadings() {
        VERIFY_CONTAINS(run(m_loads + "DUMP users; STORE clicks INTO 'c';").output, "==> users <==\n1\tada\n");
    }

    void storesOnceAndNeverAgain() {
        const QStringList out = {"--out", m_folder.filePath("out")};
        QCOMPARE(run(m_join, out).output, "");
        QCOMPARE(QDir(m_folder.filePath("out/joined")).entryList(QDir::Files),
                 QStringList({"_SUCCESS", "part-r-00000"}));
        const ProgramRun again = run(m_join, out);
        QCOMPARE(again.status, 2);
        VERIFY_CONTAINS(again.errors, "already exists");
    }

    void comparesAndWritesStats() {
        const QString stats = m_folder.filePath("stats.json");
        const ProgramRun result =
            run(QByteArray(m_join).replace(" LEFT", ""), {"--compare", "--stream", "auto", "--stats", stats});
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.output, "joined: Same rows (2)");
        VERIFY_CONTAINS(result.output.simplified(), "Peak rows held for one key 3 2");
        const QJsonDocument json = QJsonDocument::fromJson(must(readTextFile(stats)).text.toUtf8());
        QCOMPARE(json["same"], true);
        QCOMPARE(json["before"]["total"]["rowsShuffled"], 5);
        QCOMPARE(json["after"]["stages"][0]["hottestKeys"][0]["rowsByInput"][1], 2);
    }

    void forcedPlanShowsItsWrongRows() {
        const ProgramRun result = run(
            m_join, {"--compare", "--stream", "last", "--force", "projections-only,streamed-input-flattened"});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.output, "The plan after is forced");
        VERIFY_CONTAINS(result.output, "1 missing, 0 extra\n  - (2,bo,)\n");
    }

    void pigsTimeHasBounds() {
        for (const QString seconds : {"0", "65536"})
            VERIFY_CONTAINS(run(m_join, {"--pig", "none", "--out", "none", "--pig-timeout", seconds}).errors,
                            "1 to 65535 seconds");
    }

    void badOptionsAreNamed() {
        for (const char* option :
             {"--memory=0", "--memory=lots", "--data-dir=gone", "--stats=gone/stats.json", "--out="}) {
            const ProgramRun result = run(m_join, {option});
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.errors, QString(option).section('=', 0, 0));
        }
    }

    void signalLeavesNoOutput() {
        const QString out = m_folder.filePath("interrupted");
        QVERIFY(writeFile(m_folder.filePath("many"), QByteArray("1\n").repeated(5000)));
        QVERIFY(writeFile(m_folder.filePath("endless.pig"),
                          "a = LOAD 'many'; b = LOAD 'many'; c = LOAD 'many'; x = CROSS a, b, c;"
                          "f = FILTER x BY $0 == $1 + $2; STORE f INTO 'f';"));
        QProcess process;
        process.start(programPath(), {"run", m_folder.filePath("endless.pig"), "--out", out});
        QTRY_VERIFY(QDir(out).exists());
        process.terminate();
        QVERIFY(process.waitForFinished());
        VERIFY_CONTAINS(process.readAllStandardError(), "the run was cancelled");
        QVERIFY(!QDir(out).exists());
    }
};

PIGSCOPE_TEST(RunCommandTest)

} // namespace pigscope::test

#include "run_command_test.moc"
