#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/text/completion_list.h"
#include "views/text/text_pane.h"

#include <QListWidget>
#include <QMenu>
#include <QToolTip>

namespace pigscope::test {

class WritingTest : public QObject {
    Q_OBJECT

    static QString offered(const WindowDriver& user) {
        const auto* list = user.find<CompletionList>();
        return list ? list->chosen().name : QString();
    }

    static QString selected(const WindowDriver& user) {
        return user.get<TextPane>("source").textCursor().selectedText();
    }

    /// By its letter, in the menu that is open.
    static void chooseStep(const WindowDriver& user, char letter) {
        QTest::keyClick(&user.get<QMenu>("stepMenu"), letter);
        user.window().activateWindow();
        user.settle();
    }

    static void rightClickOn(const WindowDriver& user, const QString& row) {
        auto& canvas = user.get<PlanCanvas>("before");
        const QPoint place = canvas.rectOf(user.rowNamed(Side::Before, row)).center().toPoint();
        QContextMenuEvent request(QContextMenuEvent::Mouse, place, canvas.mapToGlobal(place));
        QApplication::sendEvent(&canvas, &request);
        user.settle();
    }

    static bool draws(const WindowDriver& user, const QString& row) {
        return !user.rowNamed(Side::Before, row).stage.isEmpty();
    }

private slots:
    void tabIndentsAndShiftTabLeaves() {
        const WindowDriver user;
        user.press(QKeySequence::New);
        user.press(Qt::Key_Tab);
        user.type("-- note");
        QCOMPARE(user.textOf("source"), "\t-- note");
        user.press(Qt::SHIFT | Qt::Key_Backtab);
        QVERIFY(!user.get("source").hasFocus());
    }

    void writesAJoinFromNew() {
        const WindowDriver user;
        user.window().resize(1366, 768);
        user.press(QKeySequence::New);
        VERIFY_CONTAINS(user.textOf("blankCanvas"), "LOAD");
        QVERIFY(!user.find("scriptError") && !user.find("message"));

        user.type("users = LO");
        user.press(Qt::Key_Tab);
        user.type(" 'users.tsv' AS (uid:int, name:cha");
        user.press(Qt::Key_Tab);
        user.type(");\n");
        QVERIFY(!user.find("blankCanvas") && draws(user, "Load users"));
        user.type("web = LOAD 'web.tsv' AS (uid:int, url:chararray);\nj = JOIN ");
        QCOMPARE(offered(user), "web");
        QVERIFY(draws(user, "Load"));
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        user.type(" BY u");
        user.press(Qt::Key_Tab);
        user.type(", w");
        user.press(Qt::Key_Tab);
        user.type(" BY ui");
        user.press(Qt::Key_Tab);
        user.type(";\n");
        QCOMPARE(user.textOf("source"), loads + "j = JOIN users BY uid, web BY uid;\n");

        rightClickOn(user, "Load web");
        chooseStep(user, 'f');
        QCOMPARE(selected(user), "uid IS NOT NULL");
        user.type("url != '/'");
        user.press(QKeySequence::MoveToEndOfDocument);
        user.press(Qt::CTRL | Qt::Key_K);
        chooseStep(user, 's');
        user.type("out");
        const QString script = QString(joinScript).replace("j = ", "web = FILTER web BY url != '/';\nj = ");
        QCOMPARE(user.textOf("source"), script);
        QVERIFY(draws(user, "Filter") && draws(user, "Store"));
        QVERIFY(user.canvasShare() >= 0.5);

        user.answerFileDialog(user.file("mine.pig"));
        user.press(QKeySequence::Save);
        QCOMPARE(must(readTextFile(user.file("mine.pig"))).text, script);
    }

    void buildsFromTheCanvasByKeysAndUndoesEachStep() {
        const WindowDriver user;
        user.choose("newScript");
        user.click("writeLoad");
        QCOMPARE(selected(user), "input");
        const QString first = user.textOf("source");
        user.clickOn(Side::Before, user.rowNamed(Side::Before, "Load"));
        user.press(Qt::CTRL | Qt::Key_K);
        chooseStep(user, 'j');
        VERIFY_CONTAINS(user.textOf("source"), "JOIN rows BY key, other BY key;");
        QVERIFY(draws(user, "Load other"));
        user.press(QKeySequence::Undo);
        QCOMPARE(user.textOf("source"), first);
        user.press(QKeySequence::Undo);
        QVERIFY(user.find("writeLoad"));
    }

    void emptyScriptsOpen() {
        for (const char* text : {"", " \n", "-- to do\n/* later */\n", "SET default_parallel 3;\n"}) {
            const WindowDriver user;
            openScript(user, text);
            QVERIFY2(user.find("writeLoad") && !user.find("scriptError") && !user.find("message"), text);
            user.click("writeLoad");
            QVERIFY(draws(user, "Load"));
        }
    }

    void staleOperatorTakesNoStep() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.retype("users = ", "half\nusers = ");
        rightClickOn(user, "Load web");
        VERIFY_CONTAINS(user.get<QMenu>("stepMenu").actions().constLast()->text(), "as it last compiled");
        user.get<QMenu>("stepMenu").close();
    }

    void listIsNeverInTheWay() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.retype("STORE j INTO 'out';", "x = FOREACH j GENERATE u");
        QCOMPARE(offered(user), "users::uid");
        user.press(Qt::Key_Escape);
        user.type("r");
        QCOMPARE(offered(user), "");
        user.press(Qt::CTRL | Qt::Key_Space);
        QCOMPARE(offered(user), "url");
        user.press(Qt::Key_Return);
        user.type(", SUBS");
        VERIFY_CONTAINS(user.get<CompletionList>().chosen().detail, "SUBSTRING(chararray");
        user.press(Qt::Key_Tab);
        user.type("na");
        const auto& rows = user.get<QListWidget>();
        QTest::mouseClick(rows.viewport(), Qt::LeftButton, {}, rows.visualItemRect(rows.item(0)).center());
        user.type(", 0, 1), S");
        user.press(Qt::Key_Backspace);
        user.type("n");
        QCOMPARE(offered(user), "name");
        user.type("\n");
        VERIFY_CONTAINS(user.textOf("source"), "GENERATE url, SUBSTRING(name, 0, 1), n\n\n");
        QCOMPARE(offered(user), "");
    }

    void aliasShowsItsSchemaUnderTheMouse() {
        const WindowDriver user;
        openScript(user, joinScript);
        const auto& editor = user.get<TextPane>("source");
        const QPoint place = editor.cursorRect(editor.document()->find("JOIN use")).center();
        QHelpEvent help(QEvent::ToolTip, place, editor.viewport()->mapToGlobal(place));
        QApplication::sendEvent(editor.viewport(), &help);
        user.settle();
        VERIFY_CONTAINS(QToolTip::text(), "users: (uid:int, name:chararray)");
        QToolTip::hideText();
    }

    void findsAndReplaces() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.press(QKeySequence::Find);
        QVERIFY(user.get("find").hasFocus());
        user.click("source");
        user.get("source").setFocus();
        user.press(QKeySequence::MoveToStartOfDocument);
        user.press(QKeySequence::Find);
        user.type("UID");
        QCOMPARE(user.textOf("scriptMatches"), "1 of 4");
        user.press(Qt::SHIFT | Qt::Key_Return);
        QCOMPARE(user.textOf("scriptMatches"), "4 of 4");
        user.press(Qt::Key_F3);
        QCOMPARE(user.textOf("scriptMatches"), "1 of 4");
        user.click("mindCase");
        QCOMPARE(user.textOf("scriptMatches"), "No matches");

        user.press(Qt::CTRL | Qt::Key_H);
        user.type("uid");
        user.press(Qt::Key_Tab);
        user.type("uid2\n");
        QCOMPARE(user.textOf("scriptMatches"), "2 of 4");
        user.click("wholeWords");
        const QString once = user.textOf("source");
        user.click("replaceAll");
        QCOMPARE(user.textOf("source"), QString(joinScript).replace("uid", "uid2"));
        QCOMPARE(user.textOf("scriptMatches"), "3 replaced");
        user.press(QKeySequence::Undo);
        QCOMPARE(user.textOf("source"), once);
        user.press(Qt::Key_Escape);
        QVERIFY(!user.find("findBar") && user.get("source").hasFocus());
    }

    void markStaysWithItsLineAndAnswersAClick() {
        TextPane pane;
        pane.setPlainText("a\nb\n");
        pane.show();
        pane.setMarks({{2, Tone::Blocking, "first"}, {2, Tone::Plain, "second"}});
        QTextCursor(pane.document()).insertText("new\n");
        QCOMPARE(pane.marksOn(3).size(), 2);
        QList<qsizetype> clicked;
        connect(&pane, &TextPane::markClicked, this, [&](qsizetype index) { clicked << index; });
        const QPoint place(4, pane.cursorRect(pane.document()->find("b")).center().y());
        for (int click = 0; click < 2; ++click)
            QTest::mouseClick(pane.findChild<QWidget*>("gutter"), Qt::LeftButton, {}, place);
        QCOMPARE(clicked, (QList<qsizetype>{0, 1}));
    }
};

PIGSCOPE_TEST(WritingTest)

} // namespace pigscope::test

#include "writing_test.moc"
