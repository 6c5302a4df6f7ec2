#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace pigscope::test {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void explainPrintsThePlanAfterThePasses() {
        const QString sample = "samples/join-streams.txt";
        VERIFY_CONTAINS(runProgram({"explain", sample}).output, "JoinPackager(true,true)");
        const ProgramRun before = runProgram({"explain", sample, "--reconstruct", "--passes", "none"});
        QCOMPARE(before.status, 0);
        QVERIFY(!before.output.contains("JoinPackager"));
        VERIFY_CONTAINS(runProgram({"explain", "-"}, before.output.toUtf8()).output, "JoinPackager(true,true)");
    }

    void checkTellsPeopleWhyAndHowToFix() {
        const ProgramRun run = runProgram({"check", "samples/join-count-needs-bag.txt"});
        QCOMPARE(run.status, 0);
        for (const char* part :
             {"holds all its inputs in memory", "projections-only", "COUNT(web)", "Aggregate"})
            VERIFY_CONTAINS(run.output, part);
    }

    void checkGivesToolsEveryCriterion() {
        const ProgramRun run = runProgram({"check", "samples/union-limit.txt", "--format", "json"});
        const QJsonDocument report = QJsonDocument::fromJson(run.output.toUtf8());
        QCOMPARE(report["version"], 1);
        const QJsonValue decision = report["decisions"][0];
        QCOMPARE(decision["pass"], "union-elimination");
        QCOMPARE(decision["outcome"], "blocked");
        QCOMPARE(decision["criteria"].toArray().size(), 7);
        const QJsonValue limit = decision["criteria"][0];
        QCOMPARE(limit["id"], "no-limit");
        QCOMPARE(limit["status"], "fail");
        VERIFY_CONTAINS(sourceText("samples/union-limit.txt").split('\n').value(limit["line"].toInt() - 1),
                        "Limit - " + limit["evidence"][0].toString());
    }

    void strictFailsOnlyForABlockedCandidate() {
        QCOMPARE(runProgram({"check", "--strict", "samples/union-limit.txt"}).status, 1);
        QCOMPARE(runProgram({"check", "--strict", "samples/join-one-input.txt"}).status, 0);
        QCOMPARE(
            runProgram({"check", "--strict", "samples/join-not-flattened.txt", "--stream", "first"}).status, 0);
    }

    void strictFailsForAPlanThatTezRejects() {
        QCOMPARE(runProgram({"check", "--strict", "tests/cases/basics/mixed-10/tez.txt"}).status, 1);
    }

    void inputNamesTheFileForAPathAndIsSaved() {
        const QTemporaryDir folder;
        const QByteArray script = "a = LOAD '/logs/day=1/users'; b = LIMIT a 1; DUMP b;";
        VERIFY_CONTAINS(runProgram({"run", "-"}, script).errors, "give --input /logs/day=1/users=FILE");
        const QString input = "--input=/logs/day=1/users=resources/lessons/data/users.tsv";
        QCOMPARE(runProgram({"run", "-", input}, script).output, "1\tada\n");
        QCOMPARE(runProgram({"save", "-", input, "-o", folder.filePath("a.pigscope")}, script).status, 0);
        QCOMPARE(runProgram({"run", folder.filePath("a.pigscope")}).output, "1\tada\n");
    }

    void exportsWithoutADisplay() {
        const QTemporaryDir folder;
        for (const char* name : {"plan.svg", "plan.png"})
            QCOMPARE(runProgram({"export", "samples/union-limit.txt", "-o", folder.filePath(name)}).status, 0);
        QVERIFY(QImage(folder.filePath("plan.png")).width() > 1000);
        QFile svg(folder.filePath("plan.svg"));
        QVERIFY(svg.open(QIODevice::ReadOnly));
        const QString text = QString::fromUtf8(svg.readAll());
        for (const char* part : {"union-limit.txt", "keeps its vertex", "Load web.tsv", "blocks the rule"})
            VERIFY_CONTAINS(text, part);
    }

    void mistakeGetsStatusTwoAndItsCause_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QStringList& arguments, const char* cause) {
            QTest::newRow(cause) << arguments << QString(cause);
        };
        const QString sample = "samples/join-streams.txt";
        row({"check", "gone.txt"}, "gone.txt: cannot read");
        row({"check", "-"}, "<stdin>:1:1: the file is empty");
        row({"check", "LICENSE"}, "LICENSE:");
        row({"check"}, "takes one FILE");
        row({"chekc", sample}, "neither a file nor a subcommand");
        row({"check", sample, "--passes", "joins"}, "there is no pass");
        row({"check", sample, "--engine", "tez"}, "this is a MapReduce plan");
        row({"check", sample, "--force", "no-cycle"}, "cannot be forced");
        row({"export", sample, "-o", "plan.gif"}, "must end in");
        row({"export", sample, "-o", "no/such/folder.svg"}, "cannot write");
        row({sample}, "there is no display");
    }

    void mistakeGetsStatusTwoAndItsCause() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const ProgramRun run = runProgram(arguments);
        QCOMPARE(run.status, 2);
        QCOMPARE(run.output, "");
        VERIFY_CONTAINS(run.errors, cause);
    }
};

PIGSCOPE_TEST(CommandLineTest)

} // namespace pigscope::test

#include "command_line_test.moc"
