#include "tests/driver/rows.h"
#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/latest_job.h"

#include <algorithm>

namespace pigscope::test {

class RunFiguresTest : public QObject {
    Q_OBJECT

    static bool saysOutOfDate(const WindowDriver& user) {
        return std::ranges::any_of(user.canvas().picture.panes.before.boxes,
                                   [](const Box& box) { return box.subtitle.contains("out of date"); });
    }

private slots:
    void everyStepHasItsOwnFigures() {
        const WindowDriver user;
        openScript(
            user,
            loads +
                "j = JOIN users BY uid, web BY uid;\nbo = FILTER j BY name == 'bo';\nSTORE bo INTO 'out';\n");
        user.click("runButton");
        user.showTab("Passes");
        user.clickRow("steps", "Script as written");
        QCOMPARE(figureOn(user, Side::Before, "Join"), "4");
        QStringList joined;
        while (user.get("nextStepButton").isEnabled()) {
            user.click("nextStepButton");
            QCOMPARE(figureOn(user, Side::Before, "Load web"), "4");
            VERIFY_CONTAINS(user.textOf("rowsVerdict"), "1 row");
            if (user.textOf("headline").contains("moves above"))
                joined = {figureOn(user, Side::Before, "Join"), figureOn(user, Side::After, "Join")};
        }
        QCOMPARE(joined, (QStringList{"4", "1"}));
    }

    void statementsHaveTheirRows_data() {
        QTest::addColumn<QString>("engine");
        QTest::newRow("MapReduce") << "mr";
        QTest::newRow("Tez") << "tez";
    }

    void statementsHaveTheirRows() {
        QFETCH(QString, engine);
        const WindowDriver user;
        openScript(user, loads +
                             "u = UNION users, web;\nc = CROSS u, users;\n"
                             "k = FOREACH c GENERATE $0 AS a, $2 AS b;\nd = DISTINCT k;\no = ORDER d BY a;\n"
                             "g = GROUP o ALL;\nSTORE g INTO 'out';\nl = LIMIT web 3;\nSTORE l INTO 'few';\n");
        user.click(engine + "Button");
        user.click("runButton");
        user.showTab("Passes");
        user.clickRow("steps", "Script as written");
        QStringList figures;
        for (const char* statement : {"Union", "Cross", "Distinct", "Sort", "Limit", "Group", "Store out"})
            figures << figureOn(user, Side::Before, statement);
        QCOMPARE(figures.join(' '), "6 12 4 4 3 1 1");
    }

    void theySurviveEveryChangeOfTab() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.click("runButton");
        for (const char* tab : {"Script", "Problems", "Plan text", "Passes", "Rows"}) {
            user.showTab(tab);
            QCOMPARE(figureOn(user, Side::Before, "Load web"), "4");
        }
        user.open(user.file("other.pig", limitScript));
        QCOMPARE(figureOn(user, Side::Before, "Load web"), "");
        user.showTab("script.pig");
        QCOMPARE(figureOn(user, Side::After, "Load web"), "4");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 4 rows");
    }

    void theyGoStaleAfterAnEditAndComeBackWithUndo() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.click("runButton");
        user.showTab("Script");
        user.retype("'web.tsv", "'users.tsv");
        QCOMPARE(figureOn(user, Side::Before, "Store"), "was 4");
        QVERIFY(saysOutOfDate(user));
        VERIFY_CONTAINS(user.textOf("summary"), "run out of date");
        QCOMPARE(user.textOf("runButton"), "Run again");
        user.showTab("Rows");
        QCOMPARE(user.textOf("rowsVerdict"), "Out of date · Same 4 rows");

        user.click("runHere");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 2 rows");
        QCOMPARE(figureOn(user, Side::Before, "Store"), "2");
        QVERIFY(!saysOutOfDate(user));

        user.showTab("Script");
        user.retype("JOIN", "?");
        QVERIFY(saysOutOfDate(user));
        user.press(QKeySequence::Undo);
        QCOMPARE(figureOn(user, Side::Before, "Store"), "2");
        QCOMPARE(user.textOf("runButton"), "Run");
    }

    void slowScriptKeepsItsFiguresThroughFixAndUndo() {
        const WindowDriver user;
        user.window().resize(1366, 768);
        user.file("users.tsv", "1\tada\n2\tbo\n");
        user.file("web.tsv", QString("1\t/a\n").repeated(3000) + "2\t/b\n");
        user.open(user.file("slow.pig", loads + "j = JOIN web BY uid, users BY uid;\nSTORE j INTO 'out';\n"));
        user.click("runButton");
        user.showTab("Problems");
        user.clickRow("problems", "Join j holds");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 3,001 rows");
        for (const Side side : bothSides) {
            QCOMPARE(figureOn(user, side, "Load web"), "3,001");
            QCOMPARE(figureOn(user, side, "Load users"), "2");
        }
        user.clickOn(Side::After, user.rowNamed(Side::After, "Load users"));
        QCOMPARE(rowsShown(user), (QStringList{"1 ada", "2 bo"}));
        QVERIFY(user.canvasShare() >= 0.5);

        user.click("applyFix");
        VERIFY_CONTAINS(user.textOf("source"), "JOIN users BY uid, web BY uid");
        QCOMPARE(figureOn(user, Side::Before, "Load web"), "3,001");
        QVERIFY(user.canvasShare() >= 0.5);
        user.press(QKeySequence::Undo);
        VERIFY_CONTAINS(user.textOf("source"), "JOIN web BY uid, users BY uid");
        QCOMPARE(figureOn(user, Side::Before, "Load web"), "3,001");
        VERIFY_CONTAINS(user.textOf("summary"), "ran on");
    }

    void theyGoStaleWhenTheDataChanges_data() {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("a file is written") << "days/mon"
                                           << "Same 2 rows";
        QTest::newRow("a file joins its folder") << "days/tue"
                                                 << "Same 3 rows";
    }

    void theyGoStaleWhenTheDataChanges() {
        QFETCH(QString, written);
        QFETCH(QString, verdict);
        const WindowDriver user;
        user.file("days/mon", "1\t/a\n");
        openScript(user, QString(joinScript).replace("web.tsv", "days"));
        user.click("runButton");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 1 row");

        user.file(written, "1\t/b\n2\t/c\n");
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("rowsVerdict"), "Out of date · Same 1 row", 30'000);
        user.settle();
        VERIFY_CONTAINS(user.textOf("results"), "The data has changed");
        QVERIFY(saysOutOfDate(user));
        user.click("runHere");
        QCOMPARE(user.textOf("rowsVerdict"), verdict);
    }

    void runReadsFilesThatHaveChanged() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.click("runButton");
        user.file("web.tsv", "2\t/b\n");
        user.press(Qt::CTRL | Qt::Key_R);
        QCOMPARE(user.textOf("rowsVerdict"), "Same 1 row");
    }

    void longRunCanBeCancelledOrHaveItsTabClosed() {
        const WindowDriver user;
        user.file("many.tsv", QString("1\n").repeated(4000));
        openScript(user,
                   "a = LOAD 'many.tsv';\nb = LOAD 'many.tsv';\nc = LOAD 'many.tsv';\n"
                   "j = JOIN a BY $0, b BY $0, c BY $0;\nf = FILTER j BY $0 > $1 + $2;\nSTORE f INTO 'out';\n");
        QTest::mouseClick(&user.get("runButton"), Qt::LeftButton);
        QTRY_VERIFY(user.find("cancel") && user.find("cancelRun"));
        user.click("cancelRun");
        VERIFY_CONTAINS(user.textOf("runMessage"), "cancelled");
        user.choose("previousStep");
        QCOMPARE(user.textOf("runMessage"), "This step has not been run.");

        QTest::mouseClick(&user.get("runButton"), Qt::LeftButton);
        QTRY_VERIFY(user.find("cancel"));
        user.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(user.find("start"));
        QVERIFY(jobThreads().waitForDone(10'000));
    }
};

PIGSCOPE_TEST(RunFiguresTest)

} // namespace pigscope::test

#include "run_figures_test.moc"
