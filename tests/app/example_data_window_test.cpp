#include "core/base/text_file.h"
#include "tests/driver/rows.h"
#include "tests/driver/scripts.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace pigscope::test {

class ExampleDataWindowTest : public QObject {
    Q_OBJECT

    const QString m_script =
        "users = LOAD 'users.tsv' AS (uid:int, name:chararray);\n"
        "clicks = LOAD 'hdfs://nn/logs/clicks' AS (uid:int, url:chararray, ip:chararray);\n"
        "located = FOREACH clicks GENERATE uid, url, com.acme.Country(ip) AS country;\n"
        "j = JOIN users BY uid, located BY uid;\n"
        "STORE j INTO 'joined';\n"
        "STORE users INTO 'copy';\n";

    void openAndRun(const WindowDriver& user) const {
        user.file("users.tsv", "1\tada\n2\tbo\n");
        user.open(user.file("shop.pig", m_script));
        user.click("runButton");
    }

private slots:
    void oneButtonRunsWhatLacksItsData() {
        const WindowDriver user;
        openAndRun(user);
        VERIFY_CONTAINS(user.textOf("runMessage"), "The run needs 2 things");
        const QString blockers = user.textOf("needs");
        VERIFY_CONTAINS(blockers, "Data for clicks\nLine 2: ");
        VERIFY_CONTAINS(blockers, "com.acme.Country");
        QVERIFY(!blockers.contains("--"));

        user.click("useExampleData");
        VERIFY_CONTAINS(user.textOf("rowsVerdict"), "Same");
        VERIFY_CONTAINS(user.textOf("rowsVerdict"), "made-up rows");
        VERIFY_CONTAINS(user.textOf("runCaveat"), "made up");
        VERIFY_CONTAINS(user.textOf("savings"), "made up");
        VERIFY_CONTAINS(user.textOf("runNotes"), "the results of com.acme.Country are made up");
        user.clickOn(Side::Before, user.rowNamed(Side::Before, "Package"));
        VERIFY_CONTAINS(user.get("rows").accessibleName(), "made-up row");
        for (const Box& box : user.canvas().picture.panes.before.boxes)
            VERIFY_CONTAINS(box.subtitle, "made-up rows");
        VERIFY_CONTAINS(user.textOf("summary"), "ran on example rows");
        user.showTab("Shuffle");
        VERIFY_CONTAINS(user.textOf("shuffle"), "Made-up rows");

        user.showTab("Rows");
        chooseData(user, "exampleRows");
        VERIFY_CONTAINS(user.textOf("runMessage"), "The run needs 2 things");
    }

    void theStoresThatNeedNothingCanRun() {
        const WindowDriver user;
        openAndRun(user);
        user.click("runUnblocked");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 2 rows");
        QCOMPARE(user.textOf("runCaveat"), "Left out: joined");
    }

    void theRowsCanBeSaved() {
        const WindowDriver user;
        openAndRun(user);
        user.click("useExampleData");
        user.answerFileDialog(QFileInfo(user.file("shop.pig")).path());
        chooseData(user, "saveExamples");
        QVERIFY(QFileInfo(user.file("logs/clicks")).size() > 0);
    }

    void theCommandListsEveryBlockerAndMarksWhatIsMadeUp() {
        const QTemporaryDir folder;
        const auto run = [&](const QStringList& options) {
            return runProgram(QStringList{"run", "-", "--data-dir", folder.path()} + options,
                              m_script.toUtf8());
        };
        QVERIFY(writeFile(folder.filePath("users.tsv"), "1\tada\n"));
        const ProgramRun blocked = run({});
        QCOMPARE(blocked.status, 2);
        for (const char* part : {"give --input hdfs://nn/logs/clicks=FILE", "com.acme.Country",
                                 "give --example-data", "give --skip-blocked"})
            VERIFY_CONTAINS(blocked.errors, part);
        const ProgramRun partial = run({"--skip-blocked"});
        QCOMPARE(partial.output, "1\tada\n");
        VERIFY_CONTAINS(partial.errors, "warning: left out “joined”");

        const ProgramRun printed = run({"--example-data"});
        VERIFY_CONTAINS(printed.output, "==> joined (made up) <==\n1\tada\t1\t");
        VERIFY_CONTAINS(printed.errors, "warning: this run is on example data");
        QCOMPARE(run({"--example-data"}).output, printed.output);
        QVERIFY(run({"--example-data", "--seed", "2"}).output != printed.output);
        VERIFY_CONTAINS(run({"--example-data", "--compare"}).output, "made up");
        VERIFY_CONTAINS(run({"--seed", "2"}).errors, "--seed goes with --example-data");

        QCOMPARE(run({"--example-data", "--out", folder.filePath("out"), "--stats",
                      folder.filePath("stats.json"), "--save-examples", folder.path()})
                     .status,
                 0);
        QVERIFY(QFileInfo::exists(folder.filePath("out/joined/_MADE_UP")));
        QVERIFY(QFileInfo::exists(folder.filePath("logs/clicks")));
        const QByteArray stats = readTextFile(folder.filePath("stats.json")).value().text.toUtf8();
        QVERIFY(QJsonDocument::fromJson(stats).object()["madeUp"].toBool());
    }
};

PIGSCOPE_TEST(ExampleDataWindowTest)

} // namespace pigscope::test

#include "example_data_window_test.moc"
#include "tests/driver/rows.h"
