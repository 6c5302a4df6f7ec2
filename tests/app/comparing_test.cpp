#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/text/text_pane.h"

#include <QTextBlock>

namespace pigscope::test {

/// Two files side by side in the window.
class ComparingTest : public QObject {
    Q_OBJECT

    const QString m_filtered =
        loads + "web = FILTER web BY url != '/';\nj = JOIN web BY uid, users BY uid;\nSTORE j INTO 'out';\n";

    static QStringList titles(const WindowDriver& user) {
        const Sided<Pane>& panes = user.canvas().picture.panes;
        return {panes.before.title, panes.after.title};
    }

    static void compareWith(const WindowDriver& user, const QString& path) {
        user.answerFileDialog(path);
        user.press(Qt::CTRL | Qt::Key_D);
    }

    static QStringList linesOf(const WindowDriver& user, const QString& name,
                               const std::function<bool(const TextPane&, int)>& isWanted) {
        const auto& pane = user.get<TextPane>(name);
        QStringList lines;
        for (int line = 1; line <= pane.blockCount(); ++line) {
            if (isWanted(pane, line))
                lines << pane.document()->findBlockByNumber(line - 1).text();
        }
        return lines;
    }

    static QStringList changedIn(const WindowDriver& user, const QString& name) {
        return linesOf(user, name,
                       [](const TextPane& pane, int line) { return pane.toneOfLine(line) != Tone::Plain; });
    }

    static QStringList litIn(const WindowDriver& user, const QString& name) {
        return linesOf(user, name,
                       [](const TextPane& pane, int line) { return pane.litLines().contains(line); });
    }

private slots:
    void twoFilesAreComparedSwappedAndLeft() {
        const WindowDriver user;
        user.window().resize(1366, 768);
        user.answerFileDialog(user.file("old.pig", joinScript));
        user.answerFileDialog(user.file("new.pig", m_filtered));
        user.choose("compareTwoFiles");
        QCOMPARE(titles(user), (QStringList{"old.pig", "new.pig"}));
        QCOMPARE(user.textOf("headline"), "The plans differ");
        QVERIFY(user.canvasShare() >= 0.5);
        VERIFY_CONTAINS(user.rowsWith(Side::After, Tone::Added).join('|'), "Filter");
        VERIFY_CONTAINS(user.rowsOf("differences").join('|'), "Join users and web → Join web and users");
        QCOMPARE(changedIn(user, "beforeScript"), QStringList{"j = JOIN users BY uid, web BY uid;"});
        QCOMPARE(changedIn(user, "afterScript").size(), 2);

        user.click("swap");
        QCOMPARE(titles(user), (QStringList{"new.pig", "old.pig"}));
        VERIFY_CONTAINS(user.rowsWith(Side::Before, Tone::Removed).join('|'), "Filter");
        QCOMPARE(changedIn(user, "beforeScript").size(), 2);
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_X);
        QCOMPARE(titles(user), (QStringList{"old.pig", "new.pig"}));

        user.press(Qt::Key_Escape);
        QVERIFY(!user.find("differences") && !user.find("scriptDiff"));
        QCOMPARE(user.textOf("source"), m_filtered);
        QCOMPARE(user.textOf("headline"), "Join “j” streams users");
    }

    void linesDifferencesAndThePictureLightEachOther() {
        const WindowDriver user;
        openScript(user, m_filtered);
        compareWith(user, user.file("old.pig", joinScript));
        user.clickOn(Side::After, user.rowNamed(Side::After, "Store"));
        QCOMPARE(litIn(user, "beforeScript"), QStringList{"STORE j INTO 'out';"});
        QCOMPARE(litIn(user, "afterScript"), QStringList{"STORE j INTO 'out';"});
        VERIFY_CONTAINS(user.textOf("details"), "line 5");

        const Spot filter = user.rowNamed(Side::After, "Filter");
        auto& script = user.get<TextPane>("afterScript");
        QTest::mouseClick(script.viewport(), Qt::LeftButton, {},
                          script.cursorRect(script.document()->find("FILTER")).center());
        user.settle();
        QCOMPARE(user.canvas().emphasis.lit.first().op, filter.op);
        QVERIFY(litIn(user, "beforeScript").isEmpty());

        user.clickRow("differences", "Job changed");
        VERIFY_CONTAINS(user.textOf("difference"), "Filter url != '/'");
        VERIFY_CONTAINS(litIn(user, "afterScript").join('\n'), "FILTER");
        user.clickOn(Side::After, filter);
        QVERIFY(!user.textOf("details").contains("new-"));
    }

    void problemsThatComeAndGoAreListed() {
        const WindowDriver user;
        const QString slow = sourceText("samples/scripts/city-report.pig");
        user.open(user.file("monday/report.pig", slow));
        compareWith(user, user.file("tuesday/report.pig", QString(slow).replace("SIZE", "COUNT_STAR")));
        QCOMPARE(titles(user), (QStringList{"tuesday/report.pig", "monday/report.pig"}));
        VERIFY_CONTAINS(user.rowsOf("differences").at(1), "New problem");
        user.click("swap");
        VERIFY_CONTAINS(user.rowsOf("differences").at(1), "Problem gone");
        user.click("stopComparing");
        QVERIFY(user.find("applyFix"));
    }

    void scriptIsComparedWithPlanTextOnItsEngine() {
        const WindowDriver user;
        openScript(user, joinScript);
        compareWith(user, sourcePath("samples/union-store.txt"));
        QCOMPARE(titles(user), (QStringList{"union-store.txt", "script.pig"}));
        QVERIFY(user.find("afterText") && !user.find("scriptDiff"));
        VERIFY_CONTAINS(user.rowsOf("differences").join('|'), "Vertex added");
        QVERIFY(!user.textOf("afterText").contains("new-"));
    }

    void exportKeepsTheSidesAsSwapped() {
        const WindowDriver user;
        openScript(user, m_filtered);
        compareWith(user, user.file("old.pig", joinScript));
        user.click("swap");
        user.answerWith("saveExport");
        user.answerFileDialog(user.file("both.svg"));
        user.click("exportButton");
        VERIFY_CONTAINS(must(readTextFile(user.file("both.svg"))).text, "script.pig and old.pig");
    }

    void fileThatDoesNotOpenLeavesTheTabAsItWas() {
        const WindowDriver user;
        openScript(user, joinScript);
        const QRect canvas = user.get("canvas").geometry();
        compareWith(user, user.file("bad.pig", "a = LAOD 'a';"));
        VERIFY_CONTAINS(user.textOf("message"), "bad.pig:1");
        QCOMPARE(user.textOf("headline"), "Join “j” streams web");
        QCOMPARE(user.get("canvas").geometry(), canvas);
    }
};

PIGSCOPE_TEST(ComparingTest)

} // namespace pigscope::test

#include "comparing_test.moc"
