#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/text/text_pane.h"

#include <QComboBox>
#include <QLabel>
#include <QStatusBar>

namespace pigscope::test {

class ArrangementTest : public QObject {
    Q_OBJECT

private slots:
    void blockedUnionIsDrawnOnceAndItsEvidenceFollowed() {
        const WindowDriver user;
        user.window().resize(1366, 768);
        user.click("try-union-limit");
        QCOMPARE(user.textOf("headline"), "Union “clicks” keeps its vertex");
        QVERIFY(!user.find("after"));
        QVERIFY(user.canvasShare() >= 0.5);

        const Finding failure =
            user.window().current()->stepper().comparison().verdict.value().findingsByUrgency().first();
        VERIFY_CONTAINS(failure.reason, user.get("no-limit").accessibleName());
        QVERIFY(!user.textOf("why").contains(failure.criterion->title));
        QCOMPARE(user.canvas().emphasis.lit.first().op, failure.evidence.first().op);
        QVERIFY(user.get<TextPane>("source").litLines().contains(failure.evidence.first().source.line));

        user.press(Qt::Key_Down);
        QCOMPARE(user.textOf("headline"), "The plan after all passes");
        QVERIFY(user.canvas().emphasis.lit.isEmpty());
        user.press(Qt::Key_Up);
        user.press(Qt::Key_Tab);
        QCOMPARE(user.window().focusWidget(), user.find("no-limit"));
        user.click("no-rank");
        QCOMPARE(user.canvas().emphasis.litTone, Tone::Plain);
        user.click("no-limit");
        QCOMPARE(user.canvas().emphasis.litTone, Tone::Blocking);
    }

    void canvasKeepsItsHalfWhateverIsChosen() {
        const WindowDriver user;
        user.window().resize(1366, 768);
        user.open("samples/union-store.txt");
        user.open("samples/scripts/union-group.pig");
        const QRect canvas = user.get("canvas").geometry();
        QVERIFY(user.canvasShare() >= 0.5);
        user.clickOn(Side::Before, user.rowNamed(Side::Before, "Load"));
        for (const char* tab : {"Plan text", "Rows", "What if", "Problems", "Passes", "Script"}) {
            user.showTab(tab);
            QCOMPARE(user.get("canvas").geometry(), canvas);
        }
    }

    void nothingOverflowsOrIsCoveredInTheSmallestWindow() {
        const WindowDriver user;
        const QString longName = QString("nightly-").repeated(12) + ".pig";
        const auto isClean = [&] {
            const auto onScreen = [&](const char* name) {
                return user.get(name).rect().translated(user.get(name).mapToGlobal(QPoint()));
            };
            const QLabel& title = user.get<QLabel>("beforeTitle");
            const int titleEnd =
                onScreen("beforeTitle").left() + title.sizeHint().width() - title.contentsMargins().right();
            return !user.find("qt_toolbar_ext_button") && titleEnd < onScreen("canvasMode").left() &&
                   user.canvasShare() >= 0.5;
        };
        user.open("samples/union-store.txt");
        QVERIFY(isClean());
        openScript(user, loads + "u = UNION users, web;\nj = JOIN u BY uid, web BY uid;\nl = LIMIT u 2;\nSTORE "
                                 "l INTO 'l';\nSTORE j INTO 'j';\n");
        user.showTab("Passes");
        user.click("mrButton");
        QVERIFY(user.find("engineHint") && user.find("nextStepButton"));
        QVERIFY(isClean());
        user.answerFileDialog(user.file(longName, joinScript));
        user.press(Qt::CTRL | Qt::Key_D);
        QVERIFY(isClean());
    }

    void emptiedScriptKeepsNothingOfItsPlan() {
        const WindowDriver user;
        openScript(user, joinScript);
        const QStringList steps = user.rowsOf("steps");
        user.retype(joinScript, "");
        QVERIFY(user.rowsOf("steps").isEmpty() && !user.find("why"));
        QCOMPARE(user.textOf("summary"), "script.pig");
        for (const char* tab : {"Plan text", "What if", "Rows", "Problems", "Passes", "Script"})
            user.showTab(tab);
        user.get("source").setFocus();
        user.type("half");
        QVERIFY(user.canvas().picture.panes.before.boxes.isEmpty());
        user.press(QKeySequence::Undo);
        user.press(QKeySequence::Undo);
        QCOMPARE(user.rowsOf("steps"), steps);
    }

    void filesOfOneNameDifferInTheDetails() {
        const WindowDriver user;
        openScript(user,
                   "a = LOAD 'jan/web.tsv';\nb = LOAD 'feb/web.tsv';\nu = UNION a, b;\nSTORE u INTO 'out';\n");
        user.clickOn(Side::Before, user.rowNamed(Side::Before, "Load feb"));
        QCOMPARE(user.textOf("detailsTitle"), "Load feb/web.tsv");
    }

    void drawerFoldsAndGrows() {
        const WindowDriver user;
        openScript(user, joinScript);
        const int usual = user.get("texts").height();
        user.click("growDrawerButton");
        QCOMPARE(user.get("texts").height(), user.window().height() / 2);
        user.press(Qt::CTRL | Qt::Key_J);
        QVERIFY(!user.find("source") && user.get("texts").height() < 40);
        user.showTab("Script");
        QCOMPARE(user.get("texts").height(), usual);
    }

    void idlePassesFoldIntoOneLine() {
        const WindowDriver user;
        openScript(user, joinScript);
        VERIFY_CONTAINS(user.textOf("idlePasses"), "had nothing to do");
        QVERIFY(user.rowsOf("steps").filter("nothing to do").isEmpty());
        const qsizetype idle = user.textOf("idlePasses").section(' ', 0, 0).toInt();
        user.click("idlePasses");
        QVERIFY(idle > 3 && user.rowsOf("steps").size() > idle);
        QCOMPARE(user.textOf("headline"), "Join “j” streams web");
    }

    void statusBarCountsThePlanThatPigRuns() {
        const WindowDriver user;
        user.open("samples/scripts/union-group.pig");
        QCOMPARE(user.textOf("summary"), "union-group.pig · Tez · 3 vertices, 1 group");
        QVERIFY(user.window().minimumSizeHint().height() < 500);
    }

    void streamChoiceAdmitsAnOverride() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.click("stream-users");
        user.showTab("What if");
        QCOMPARE(user.get<QComboBox>("stream").currentIndex(), -1);
        user.pick("stream", "Stream: last");
        QCOMPARE(user.textOf("headline"), "Join “j” streams web");
    }

    void messagesNameNoCommandLineFlag() {
        const WindowDriver user;
        openScript(user, "a = LOAD '$day';\nb = LIMIT a 2;\nSTORE b INTO 'out';");
        VERIFY_CONTAINS(user.textOf("message"), "give it one beside the script");
        user.retype("a 2", "a $n");
        VERIFY_CONTAINS(user.textOf("scriptError"), "give it one beside the script");
    }
};

PIGSCOPE_TEST(ArrangementTest)

} // namespace pigscope::test

#include "arrangement_test.moc"
