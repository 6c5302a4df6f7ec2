#include "tests/driver/rows.h"
#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDir>
#include <QLabel>

namespace pigscope::test {

class RowsTabTest : public QObject {
    Q_OBJECT

    static QString toneOfVerdict(const WindowDriver& user) {
        return user.get("rowsVerdict").property("tone").toString();
    }

private slots:
    void equalOutputsAreShownOnce() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.click("runButton");
        const QAbstractItemModelTester tester(user.get<QTableView>("rows").model());
        QCOMPARE(user.textOf("rowsVerdict"), "Same 4 rows");
        QCOMPARE(toneOfVerdict(user), "green");
        QCOMPARE(user.textOf("rowsTitle"), "out · 4 rows");
        QCOMPARE(rowsShown(user), (QStringList{"1 ada 1 /a", "1 ada 1 /c", "1 ada 1 /d", "2 bo 2 /b"}));
        VERIFY_CONTAINS(user.get("bars").accessibleDescription(), "Peak rows held for one key: 4 → 2");
        QVERIFY(!user.get("bars").accessibleDescription().contains("Time"));
        VERIFY_CONTAINS(user.textOf("costs"), "Hottest keys: 1 (4 rows)");
    }

    void forcingShowsJustWhatDiffersAndNothingGreen() {
        const WindowDriver user;
        openScript(user, limitScript);
        user.click("force");
        QCOMPARE(user.textOf("rowsVerdict"), "Forced · Different rows: 2 rows extra");
        QCOMPARE(toneOfVerdict(user), "red");
        QCOMPARE(rowsShown(user).size(), 2);
        const QAbstractItemModel& model = *user.get<QTableView>("rows").model();
        QCOMPARE(model.headerData(0, Qt::Vertical).toString(), "+ extra");
        QCOMPARE(model.index(0, 0).data(Qt::BackgroundRole).value<QColor>(),
                 Theme::of(user.window().palette()).amber.fill);
        QVERIFY(!user.textOf("savings").contains("Rows moved"));
        VERIFY_CONTAINS(user.canvas().picture.panes.after.title, "forced");
        VERIFY_CONTAINS(user.textOf("optionsInForce"), "No LIMIT in the union vertex");
        user.pick("rowsShown", "out · After");
        QCOMPARE(rowsShown(user).size(), 4);

        user.clickRow("steps", "Final plan");
        QCOMPARE(user.textOf("rowsVerdict"), "Forced · 4 rows");
        user.click("option");
        QCOMPARE(user.textOf("rowsVerdict"), "2 rows");
    }

    void forcedOuterJoinLosesRows() {
        const WindowDriver user;
        user.open(":/samples/scripts/join-outer.pig");
        user.click("force");
        VERIFY_CONTAINS(user.textOf("rowsVerdict"), "Forced · Different rows: 3 rows lost");
        // One line of figures, and no green bar.
        QCOMPARE(user.get<QWidget>("savings").findChildren<QLabel*>().size(), 1);
        QCOMPARE(user.get<QTableView>("rows").model()->headerData(0, Qt::Vertical).toString(), "− lost");
    }

    void equalRowsAfterADefectOfPigAreNotGreen() {
        const WindowDriver user;
        openScript(
            user,
            loads +
                "g = COGROUP web BY uid + 1, users BY uid;\nf = FILTER g BY group > 1;\nSTORE f INTO 'out';\n");
        user.click("runButton");
        user.showTab("Passes");
        user.clickRow("steps", "Script as written");
        while (user.get("nextStepButton").isEnabled()) {
            user.click("nextStepButton");
            QVERIFY(toneOfVerdict(user) != "green");
            VERIFY_CONTAINS(user.textOf("runGrounds"), "Pig can give other rows than the script means");
        }
    }

    void noRowsProveNothing() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.file("web.tsv", "9\t/a\n");
        user.click("runButton");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 0 rows");
        QCOMPARE(toneOfVerdict(user), "grey");
    }

    void selectionShowsASample() {
        const WindowDriver user;
        openScript(user, loads + "u = UNION users, web;\nSTORE u INTO 'out';\n");
        user.click("runButton");
        const Link link = user.canvas().picture.panes.before.links.first();
        QCOMPARE(link.label, "2 rows");
        QVERIFY(!link.labelRect.isEmpty());
        user.clickOn(Side::Before, {link.from, {}, link.to});
        QCOMPARE(rowsShown(user), (QStringList{"1 ada", "2 bo"}));
        user.clickOn(Side::After, user.rowNamed(Side::After, "Load web"));
        QCOMPARE(rowsShown(user).size(), 4);
        user.pick("rowsShown", "out ·");
        QCOMPARE(rowsShown(user).size(), 6);

        user.showTab("Plan");
        user.clickOn(Side::Before, user.rowNamed(Side::Before, "Store"));
        VERIFY_CONTAINS(user.get<QComboBox>("rowsShown").currentText(), "Out of");
        QVERIFY(rowsShown(user).size() < 6);
    }

    void valuesThatAreLostAreWarnedOf() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.file("users.tsv", "uid\tname\n1\tada\n");
        user.click("runButton");
        VERIFY_CONTAINS(user.textOf("runNotes"), "header");
        user.click("showNotes");
        QVERIFY(!user.get("runNotes").visibleRegion().isEmpty());
    }

    void itFitsTheUsualDrawer_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("1366") << QSize(1366, 768);
        QTest::newRow("1280") << QSize(1280, 720);
    }

    void itFitsTheUsualDrawer() {
        QFETCH(QSize, size);
        const WindowDriver user;
        user.window().resize(size);
        openScript(user, joinScript);
        const double share = user.canvasShare();
        user.click("runButton");
        QCOMPARE(user.canvasShare(), share);
        const auto& table = user.get<QTableView>("rows");
        QVERIFY(table.viewport()->height() >= 3 * table.rowHeight(0));
        for (const char* name : {"rowsVerdict", "runGrounds", "rowsTitle"})
            QCOMPARE(user.get(name).visibleRegion().boundingRect(), user.get(name).rect());
    }

    void theGroundsNameTheDataThatWasRead() {
        const WindowDriver user;
        const QDir folder = QFileInfo(openScript(user, joinScript)).dir();
        user.click("runButton");
        QVERIFY(folder.mkdir("elsewhere"));
        QVERIFY(user.window().current()->document().saveAs(folder.filePath("elsewhere/moved.pig")));
        user.settle();
        VERIFY_CONTAINS(user.textOf("dataButton"), "elsewhere");
        VERIFY_CONTAINS(user.textOf("runGrounds"), "Both plans ran on");
        QVERIFY(!user.textOf("runGrounds").contains("elsewhere"));
    }

    void digitsAreGrouped() {
        const WindowDriver user;
        user.file("many.tsv", QString("1\n").repeated(1200));
        openScript(user, "a = LOAD 'many.tsv';\nSTORE a INTO 'out';\n");
        user.click("runButton");
        QCOMPARE(user.textOf("rowsVerdict"), "1,200 rows");
        QCOMPARE(user.textOf("rowsTitle"), "out · first 1,000 of 1,200 rows");
        QCOMPARE(figureOn(user, Side::Before, "Load"), "1,200");
    }
};

PIGSCOPE_TEST(RowsTabTest)

} // namespace pigscope::test

#include "rows_tab_test.moc"
