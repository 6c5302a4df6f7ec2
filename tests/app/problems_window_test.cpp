#include "core/base/wording.h"
#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/text/text_pane.h"

#include <QDir>
#include <QPushButton>

namespace pigscope::test {

class ProblemsWindowTest : public QObject {
    Q_OBJECT

    const QString m_slow = sourceText("samples/scripts/city-report.pig");

    void openSlowScript(const WindowDriver& user) const {
        for (const QString& file : QStringList{"data/clicks.tsv", "data/members.tsv"})
            user.file(file, sourceText("samples/scripts/" + file));
        user.window().resize(1366, 768);
        user.open(user.file("report.pig", m_slow));
    }

private slots:
    void slowScriptIsOpenedRunFixedAndUndone() {
        const WindowDriver user;
        openSlowScript(user);
        QCOMPARE(user.rowsOf("problems").size(), 1);
        VERIFY_CONTAINS(user.textOf("headline"), "combiner");
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "Data would add");

        user.click("runButton");
        QVERIFY(user.rowsOf("problems").size() > 2);
        user.clickRow("problems", "Join j holds");
        VERIFY_CONTAINS(user.textOf("keys"), "clicks\nusers");
        QCOMPARE(user.textOf("fixDiff"),
                 "3 −\nj = JOIN clicks BY uid, users BY uid;\n3 +\nj = JOIN users BY uid, clicks BY uid;");
        VERIFY_CONTAINS(user.textOf("problem"), " → 2\n");
        VERIFY_CONTAINS(user.textOf("fixVerdict"), "Same 12 rows");
        QCOMPARE(user.canvas().picture.panes.before.title, "Now");
        QCOMPARE(user.canvas().picture.panes.after.title, "With the fix");
        QVERIFY(user.canvasShare() >= 0.5);

        user.click("applyFix");
        VERIFY_CONTAINS(user.textOf("source"), "JOIN users BY uid, clicks BY uid");
        QVERIFY(user.rowsOf("problems").filter("Join j holds").isEmpty());
        user.press(QKeySequence::Undo);
        QCOMPARE(user.textOf("source"), m_slow);
        QCOMPARE(user.rowsOf("problems").filter("Join j holds").size(), 1);
    }

    void tallFixLeavesItsButtonInSight() {
        const WindowDriver user;
        QString columns;
        for (int column = 0; column < 12; ++column)
            columns += phrase(", SUM(a.v) * %1 AS the_total_times_%1", column);
        openScript(user, phrase("a = LOAD 'a' AS (k:int, v:int);\ng = GROUP a BY k;\n"
                                "c = FOREACH g GENERATE group, SIZE(a)%1;\nSTORE c INTO 'out';\n",
                                columns));
        const QWidget& apply = user.get("applyFix");
        QCOMPARE(apply.visibleRegion(), QRegion(apply.rect()));
        QVERIFY(user.get("fixDiff").mapToGlobal(QPoint()).y() > apply.mapToGlobal(QPoint()).y());
        user.click("applyFix");
        VERIFY_CONTAINS(user.textOf("source"), "COUNT_STAR(a)");
    }

    void sampleOpensMeasured() {
        const WindowDriver user;
        user.click("try-city-report");
        VERIFY_CONTAINS(user.textOf("headline"), "Join j holds");
        user.click("watchShuffle");
        QVERIFY(user.find("shuffle"));
    }

    void planWithTheFixMarksTheProblemsThatRemain() {
        const WindowDriver user;
        const auto alertOn = [&](Side side, const QString& row) {
            return user.canvas().picture.panes[side].rowOf(user.rowNamed(side, row))->alert;
        };
        user.click("try-city-report");
        QCOMPARE(alertOn(Side::Before, "Join package"), Alert::Warning);
        // The join no longer holds the hot key, and still sends it to one reducer.
        const QString tip =
            user.canvas().picture.panes.after.rowOf(user.rowNamed(Side::After, "Join package"))->tip;
        VERIFY_CONTAINS(tip, "to one reducer");
        QVERIFY(!tip.contains("9,017"));
        QCOMPARE(alertOn(Side::After, "Package by_city"), Alert::Warning);
        user.clickRow("problems", "combiner");
        QCOMPARE(alertOn(Side::After, "Join package"), Alert::Warning);
        QCOMPARE(alertOn(Side::After, "Package by_city"), Alert::None);
    }

    void keysStepThroughProblemsAndBackToThePasses() {
        const WindowDriver user;
        user.click("try-city-report");
        const QString first = user.textOf("headline");
        user.press(Qt::Key_Down);
        QVERIFY(user.textOf("headline") != first);
        user.press(Qt::Key_Up);
        QCOMPARE(user.textOf("headline"), first);
        user.showTab("Plan");
        QVERIFY(!user.find("after"));
        user.showTab("Side by side");
        QVERIFY(user.find("after"));
        user.press(Qt::ALT | Qt::Key_2);
        QCOMPARE(user.textOf("headline"), "Join “j” streams users");
        QCOMPARE(user.canvas().picture.panes.after.title, "After");
    }

    void markInTheMarginOpensItsProblem() {
        const WindowDriver user;
        user.click("try-city-report");
        user.showTab("Passes");
        auto& editor = user.get<TextPane>("source");
        QCOMPARE(editor.marksOn(3).size(), 2);
        const QPoint line =
            editor.viewport()->mapToParent(editor.cursorRect(editor.document()->find("GROUP j")).center());
        QWidget* margin = editor.childAt(10, line.y());
        QTest::mouseClick(margin, Qt::LeftButton, {}, margin->mapFromParent(QPoint(10, line.y())));
        user.settle();
        VERIFY_CONTAINS(user.textOf("headline"), "combiner");
    }

    void exportIsOfTheFixOnShow() {
        const WindowDriver user;
        user.click("try-city-report");
        user.answerWith("saveExport");
        user.answerFileDialog(user.file("fix.svg"));
        user.click("exportButton");
        VERIFY_CONTAINS(must(readTextFile(user.file("fix.svg"))).text, "With the fix");
    }

    void ignoreWritesAComment_data() {
        QTest::addColumn<QString>("lead");
        QTest::addColumn<QString>("comment");
        QTest::newRow("on its own line") << "\n  "
                                         << "\n  -- pigscope: ignore kept-union\n  u = UNION";
        QTest::newRow("after another") << " "
                                       << "/* pigscope: ignore kept-union */ b = LOAD";
    }

    void ignoreWritesAComment() {
        QFETCH(QString, lead);
        QFETCH(QString, comment);
        const WindowDriver user;
        openScript(user,
                   "a = LOAD 'a';\nb = LOAD 'b';" + lead + "u = UNION a, b PARALLEL 3;\nSTORE u INTO 'out';\n");
        user.click("showRule");
        VERIFY_CONTAINS(user.textOf("rulePage"), "can write straight to what follows");
        user.click("ignore");
        VERIFY_CONTAINS(user.textOf("source"), comment);
        QCOMPARE(user.textOf("noProblems"), "No problems found in the script's text");
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "hide 1 problem");
    }

    void typingKeepsTheListAndThePlanCurrent() {
        const WindowDriver user;
        openSlowScript(user);
        user.retype("SIZE", "COUNT_STAR");
        QVERIFY(user.find("noProblems"));
        QVERIFY(!user.find("after"));
        user.retype("GROUP j", "GRUOP j");
        user.retype("GRUOP j", "GROUP j");
        user.retype("COUNT_STAR", "SIZE");
        QVERIFY(user.get("applyFix").isEnabled());
        user.retype("STORE", "STOER");
        QVERIFY(!user.get("applyFix").isEnabled());
    }

    void logIsPastedOverAScript() {
        const WindowDriver user;
        user.window().resize(1366, 768);
        user.open("tests/logs/mr-cluster.pig");
        QVERIFY(user.find("steps"));
        user.paste(sourceText("tests/logs/mr-cluster.log"));
        VERIFY_CONTAINS(user.window().windowTitle(), "mr-cluster.pig");
        VERIFY_CONTAINS(user.textOf("context"), "from the log");
        VERIFY_CONTAINS(user.textOf("loggedCounters"), "120 maps");
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "90,002,000 records read");
        QVERIFY(user.canvasShare() >= 0.5);
    }

    void folderListsItsScriptsByTheirWorstFinding() {
        const WindowDriver user;
        user.file("etl/a-fine.pig", joinScript);
        user.file("etl/b-macros.pig", "DEFINE top(a) RETURNS b { $b = LIMIT $a 5; };");
        user.file("etl/daily/c-slow.pig", m_slow);
        user.file("etl/d-broken.pig", "a = LAOD 'a';");
        user.answerFileDialog(user.file("etl"));
        user.click("checkAFolder");
        const QStringList rows = user.rowsOf("scripts");
        QCOMPARE(rows.size(), 4);
        VERIFY_CONTAINS(rows[0], "d-broken.pig does not open Line 1");
        VERIFY_CONTAINS(rows[1], "daily/c-slow.pig 1 warning");
        QCOMPARE(rows.mid(2), (QStringList{"a-fine.pig no problems", "b-macros.pig no job of its own"}));
        user.clickRow("scripts", "c-slow");
        VERIFY_CONTAINS(user.textOf("headline"), "combiner");
        user.press(Qt::CTRL | Qt::Key_W);
        user.press(Qt::CTRL | Qt::Key_W);
        VERIFY_CONTAINS(user.textOf("start"), "c-slow.pig\n1 warning\netl\n4 scripts");
    }
};

PIGSCOPE_TEST(ProblemsWindowTest)

} // namespace pigscope::test

#include "problems_window_test.moc"
