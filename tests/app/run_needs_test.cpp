#include "tests/driver/rows.h"
#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/panels/banner.h"

#include <QFileInfo>
#include <QLineEdit>

namespace pigscope::test {

class RunNeedsTest : public QObject {
    Q_OBJECT

    static void putDataIn(const WindowDriver& user, const QString& folder) {
        user.file(folder + "/users.tsv", "1\tada\n");
        user.file(folder + "/web.tsv", "1\t/a\n1\t/b\n");
    }

    static void typeInto(const WindowDriver& user, const QString& field, const QString& text) {
        user.click(field);
        user.type(text);
    }

private slots:
    void dataIsFoundInAUsualFolderBesideTheScript() {
        const WindowDriver user;
        putDataIn(user, "etl/sample");
        user.open(user.file("etl/join.pig", joinScript));
        QCOMPARE(user.textOf("dataButton"), "Data: etl/ ▾");
        user.click("runButton");
        QCOMPARE(user.textOf("dataButton"), "Data: ./sample ▾");
        QCOMPARE(figureOn(user, Side::Before, "Load web"), "2");
        VERIFY_CONTAINS(user.window().current()->summary(), "ran on ./sample");
    }

    void runTakesEveryTypedFact() {
        const WindowDriver user;
        user.open("samples/union-limit.txt");
        user.click("runButton");
        QCOMPARE(user.textOf("runMessage"), "The run needs 3 things");
        typeInto(user, "fact-limit", "2");
        for (int more = 0; more < 2; ++more) {
            user.press(Qt::Key_Tab);
            user.type("2");
        }
        user.click("runButton");
        QCOMPARE(user.textOf("optionsInForce").count("keeps 2 rows"), 3);
        QVERIFY(user.find("rowsVerdict"));
    }

    void theFolderChosenLastServesTheNextScript() {
        WindowDriver user;
        putDataIn(user, "warehouse");
        user.open(user.file("etl/first.pig", joinScript));
        user.click("runButton");
        QCOMPARE(user.textOf("runMessage"), "The run needs 2 things");
        user.answerFileDialog(user.file("warehouse"));
        user.click("chooseFolder");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 2 rows");

        user.restart();
        user.open(user.file("other/second.pig", joinScript));
        user.click("runButton");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 2 rows");
        QCOMPARE(user.textOf("dataButton"), "Data: warehouse/ ▾");

        // A folder that is named is never left for another.
        chooseData(user, "ownFolder");
        user.click("runButton");
        QCOMPARE(user.textOf("runMessage"), "The run needs 2 things");
        QCOMPARE(figureOn(user, Side::Before, "Load web"), "");
        chooseData(user, "exampleRows");
        QCOMPARE(user.textOf("dataButton"), "Data: example rows ▾");
        VERIFY_CONTAINS(user.textOf("rowsVerdict"), "made-up rows");
    }

    void allMissingInputsAreAskedForAtOnce() {
        const WindowDriver user;
        putDataIn(user, "elsewhere");
        user.open(user.file("join.pig", QString(joinScript).replace("web.tsv", "hdfs://nn/logs/clicks")));
        user.click("runButton");
        VERIFY_CONTAINS(user.textOf("needs"), "hdfs://nn/logs/clicks");
        QCOMPARE(user.window().focusWidget(), user.find("data-users"));
        user.type(user.file("elsewhere/users.tsv"));
        user.answerFileDialog(user.file("elsewhere/web.tsv"));
        user.click("choose-web");
        user.click("runHere");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 2 rows");
        VERIFY_CONTAINS(user.textOf("dataButton"), "+ 2 files");

        chooseData(user, "eachLoad");
        QCOMPARE(user.textOf("runMessage"), "Every LOAD has its data");
        user.get<QLineEdit>("data-web").clear();
        typeInto(user, "data-web", user.file("one.tsv", "1\t/z\n") + '\n');
        QCOMPARE(rowsShown(user), QStringList{"1 ada 1 /z"});
    }

    void aTypedFileMayLieBesideTheScriptWhileTheRestIsBelow() {
        const WindowDriver user;
        user.file("data/users.tsv", "1\tada\n");
        user.file("few-clicks.tsv", "1\t/z\n");
        user.open(user.file("join.pig", joinScript));
        user.click("runButton");
        QCOMPARE(user.textOf("runMessage"), "The run needs 1 thing");
        user.type("few-*.tsv\n");
        QCOMPARE(rowsShown(user), QStringList{"1 ada 1 /z"});
    }

    void everyWayOnIsInSightInALowDrawer() {
        const WindowDriver user;
        user.window().resize(1350, 704);
        user.open("tests/logs/mr-one-job.log");
        user.open(user.file("one.pig", sourceText("tests/logs/mr-one-job.pig")));
        user.click("runButton");
        for (const char* name : {"useExampleData", "chooseFolder", "runHere"})
            QCOMPARE(user.get(name).visibleRegion().boundingRect(), user.get(name).rect());
    }

    void parametersAreAskedForInTheSamePlace() {
        const WindowDriver user;
        openScript(user, "web = LOAD '$input' AS (uid:int, url:chararray);\nf = FILTER web BY uid == "
                         "$who;\nSTORE f INTO 'out';\n");
        user.click("runButton");
        QCOMPARE(user.textOf("runMessage"), "The run needs 2 things");
        typeInto(user, "need-input", "absent.tsv");
        typeInto(user, "need-who", "2\n");
        QCOMPARE(user.textOf("runMessage"), "The run needs 1 thing");
        typeInto(user, "data-web", "web.tsv\n");
        QCOMPARE(rowsShown(user), QStringList{"2 /b"});
    }

    void planTextAsksForWhatItOmits() {
        const WindowDriver user;
        user.open(":/samples/join-count-needs-bag.txt");
        user.click("runButton");
        VERIFY_CONTAINS(user.textOf("needs"), "are INNER in the COGROUP “g”?");
        QVERIFY(!user.textOf("results").contains("--fact"));
        user.click("answer-outer,outer");
        VERIFY_CONTAINS(user.textOf("rowsVerdict"), "rows");
    }

    void planTextRunsToo() {
        const WindowDriver user;
        user.open("samples/join-streams.txt");
        user.click("runButton");
        VERIFY_CONTAINS(user.textOf("rowsVerdict"), "Same");
    }

    void aScriptWithAnErrorIsNotRunAsItWas() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.retype("STORE", "STOER");
        user.click("runButton");
        VERIFY_CONTAINS(user.textOf("runMessage"), "It cannot run. script.pig:4");
    }

    void noMessageNamesAFlag_data() {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("shown");
        QTest::newRow("parameter") << "give it one (on the command line, -p a=VALUE)"
                                   << "give it one beside the script";
        QTest::newRow("for Pig") << "give one (-p a=…)"
                                 << "give one beside the script";
        QTest::newRow("storer") << "name it as a file storer (--pig-storer My)"
                                << "name it as a file storer";
        QTest::newRow("memory") << "512 MB. Raise --memory, put the largest input first, or leave"
                                << "512 MB. Put the largest input first, or leave";
        QTest::newRow("pass") << "leave it out with --passes"
                              << "switch it off under What if";
        QTest::newRow("plans") << "it holds 2:\n  --plan 1: a\n  --plan 2: b"
                               << "it holds 2:\n  plan 1: a\n  plan 2: b";
        QTest::newRow("the user's text") << "there is no “a--b -p”"
                                         << "there is no “a--b -p”";
    }

    void noMessageNamesAFlag() {
        QFETCH(QString, message);
        QFETCH(QString, shown);
        QCOMPARE(inWindowWords(message), shown);
    }
};

PIGSCOPE_TEST(RunNeedsTest)

} // namespace pigscope::test

#include "run_needs_test.moc"
