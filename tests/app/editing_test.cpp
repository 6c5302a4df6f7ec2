#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/text/text_pane.h"

#include <QDir>
#include <QLineEdit>
#include <QTextBlock>

namespace pigscope::test {

class EditingTest : public QObject {
    Q_OBJECT

    static QString fileText(const QString& path) { return must(readTextFile(path)).text; }

private slots:
    void verdictFlipsAsYouTypeAndUndoBringsItBack() {
        const WindowDriver user;
        openScript(user, joinScript);
        QCOMPARE(user.textOf("headline"), "Join “j” streams web");
        user.retype("uid, web", "uid LEFT OUTER, web");
        QCOMPARE(user.textOf("headline"), "Join “j” holds all its inputs in memory");
        VERIFY_CONTAINS(user.window().windowTitle(), "•");
        while (user.textOf("source") != joinScript)
            user.press(QKeySequence::Undo);
        QCOMPARE(user.textOf("headline"), "Join “j” streams web");
        QVERIFY(!user.window().windowTitle().contains("•"));
    }

    void editThatLeavesTheVerdictKeepsItsCardsAndMovesItsEvidence() {
        const WindowDriver user;
        openScript(user, QString(joinScript).replace("uid, web", "uid LEFT OUTER, web"));
        user.choose("showPasses");
        const QPointer<QWidget> card = &user.get("projections-only");
        QCOMPARE(user.get<TextPane>("source").litLines(), QSet{3});
        user.retype("j =", "\nj =");
        QVERIFY(card && card->isVisible());
        QCOMPARE(user.get<TextPane>("source").litLines(), QSet{4});
        QCOMPARE(user.canvas().emphasis.litTone, Tone::Blocking);
    }

    void errorShowsInPlaceAndTheLastPlanAndViewStay() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.press(Qt::CTRL | Qt::Key_Plus);
        const Viewport view = user.canvas().viewport;
        user.retype("web BY", "wbe BY");
        VERIFY_CONTAINS(user.textOf("scriptError"), "Line 3");
        VERIFY_CONTAINS(user.textOf("scriptError"), "web");
        QCOMPARE(user.get<TextPane>("source").extraSelections().first().cursor.selectedText(), "wbe");
        QCOMPARE(user.textOf("headline"), "Join “j” streams web");
        user.retype("wbe", "web");
        QVERIFY(!user.find("scriptError"));
        QVERIFY(user.canvas().viewport == view);
    }

    void scriptThatDoesNotCompileStillOpens() {
        const WindowDriver user;
        openScript(user, QString(joinScript).replace("JOIN", "JION"));
        VERIFY_CONTAINS(user.textOf("scriptError"), "Line 3");
        user.press(Qt::CTRL | Qt::Key_P);
        user.press(Qt::CTRL | Qt::Key_R);
        user.showTab("Script");
        user.retype("JION", "JOIN");
        QCOMPARE(user.textOf("headline"), "Join “j” streams web");
        QVERIFY(!user.find("message"));
    }

    void keywordsAreColoured() {
        const WindowDriver user;
        openScript(user, joinScript);
        const QTextBlock line = user.get<TextPane>("source").document()->findBlockByNumber(2);
        const QTextLayout::FormatRange first = line.layout()->formats().value(0);
        QCOMPARE(line.text().mid(first.start, first.length), "JOIN");
    }

    void lineAndOperatorLightEachOther() {
        const WindowDriver user;
        openScript(user, joinScript);
        auto& editor = user.get<TextPane>("source");
        user.clickOn(Side::Before, user.rowNamed(Side::Before, "Load web"));
        QCOMPARE(editor.litLines(), QSet{2});
        QTest::mouseClick(editor.viewport(), Qt::LeftButton, {},
                          editor.cursorRect(editor.document()->find("STORE")).center());
        user.settle();
        QCOMPARE(user.canvas().emphasis.lit.first().op, user.rowNamed(Side::Before, "Store").op);
    }

    void opensOnTheEngineWithMostToShowAndHintsAtTheOther() {
        const WindowDriver user;
        openScript(user, limitScript);
        QCOMPARE(user.textOf("headline"), "Union “u” keeps its vertex");
        user.click("mrButton");
        QCOMPARE(user.textOf("engineHint"), "On Tez: 1 union blocked");
        user.click("engineHint");
        VERIFY_CONTAINS(user.textOf("summary"), "Tez");
    }

    void missingParameterIsAskedFor() {
        const WindowDriver user;
        openScript(user, QString(limitScript).replace("u 2", "u $n"));
        VERIFY_CONTAINS(user.textOf("scriptError"), "$n");
        QCOMPARE(user.get<QLineEdit>("parameter-n").placeholderText(), "needs a value");
        user.click("parameter-n");
        user.type("17");
        VERIFY_CONTAINS(user.textOf("why"), "LIMIT 17");
    }

    void savesWithTheLineEndsThatTheFileHad() {
        const WindowDriver user;
        const QString path = openScript(user, QString(joinScript).replace('\n', "\r\n"));
        user.retype("'out'", "'joined'");
        user.press(QKeySequence::Save);
        QCOMPARE(fileText(path), QString(joinScript).replace("'out'", "'joined'").replace('\n', "\r\n"));
        QVERIFY(!user.window().windowTitle().contains("•"));
    }

    void staysTheSameFileFromSaveToSave() {
        const WindowDriver user;
        const QString path = openScript(user, joinScript);
        for (const auto& [old, text] : {std::pair("'out'", "'first'"), std::pair("'first'", "'second'")}) {
            user.retype(old, text);
            user.press(QKeySequence::Save);
            VERIFY_CONTAINS(user.window().windowTitle(), QFileInfo(path).fileName());
            VERIFY_CONTAINS(fileText(path), text);
        }
    }

    void followsAFileThatItImports() {
        const WindowDriver user;
        const QString macro = "DEFINE top(a) RETURNS b { $b = LIMIT $a 5; };";
        user.file("lib.pig", macro);
        openScript(user, "IMPORT 'lib.pig'; a = LOAD 'a'; b = top(a); STORE b INTO 'out';");
        for (const QString& count : QStringList{"7", "9"}) {
            user.file("lib.pig", QString(macro).replace("5", count));
            QTRY_VERIFY(!user.rowNamed(Side::Before, "Limit " + count).stage.isEmpty());
        }
    }

    void followsAnImportThatIsFaultyOrMissing() {
        const WindowDriver user;
        openScript(user, "IMPORT 'lib.pig'; a = LOAD 'a'; b = top(a); STORE b INTO 'out';");
        user.file("lib.pig", "DEFINE top(a) RETURNS b { $b = LIMT $a 5; };");
        QTRY_VERIFY(user.window().current()->document().error()->message.contains("LIMT"));
        user.settle();
        user.file("lib.pig", "DEFINE top(a) RETURNS b { $b = LIMIT $a 5; };");
        QTRY_VERIFY(!user.window().current()->document().error());
    }

    void offersFixesWhateverTheLineEnds() {
        const WindowDriver user;
        openScript(user,
                   "a = LOAD 'a';\r\nb = LOAD 'b';\r\nu = UNION a, b PARALLEL 3;\r\nSTORE u INTO 'out';\r\n");
        VERIFY_CONTAINS(user.textOf("problem"), "Drop PARALLEL 3");
        user.showTab("Passes");
        VERIFY_CONTAINS(user.textOf("fix"), "Drop PARALLEL 3");
    }

    void unsavedEditsAreNeverLostWithoutAQuestion() {
        const WindowDriver user;
        const QString path = openScript(user, joinScript);
        user.retype("'out'", "'joined'");
        user.answerWith("Cancel");
        user.press(Qt::CTRL | Qt::Key_W);
        user.answerWith("Cancel");
        QVERIFY(!user.window().close());
        VERIFY_CONTAINS(user.textOf("source"), "joined");
        QCOMPARE(fileText(path), joinScript);
        user.answerWith("Save");
        user.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(user.find("start"));
        VERIFY_CONTAINS(fileText(path), "joined");
    }

    void reloadsAFileThatChangesButNeverOverEdits() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.file("script.pig", QString(joinScript).replace("users BY uid, web", "web BY uid, users"));
        QTRY_COMPARE(user.textOf("headline"), "Join “j” streams users");

        user.retype("'out'", "'mine'");
        user.file("script.pig", joinScript);
        QTRY_VERIFY(user.find("reload"));
        user.retype("mine", "mine too");
        user.answerWith("Cancel");
        user.press(QKeySequence::Save);
        QCOMPARE(fileText(user.file("script.pig")), joinScript);
        user.click("reload");
        QCOMPARE(user.textOf("source"), joinScript);
        user.choose("undo");
        VERIFY_CONTAINS(user.textOf("source"), "mine");
    }

    void deletedFileIsKeptAndCanBeSavedAgain() {
        const WindowDriver user;
        const QString path = openScript(user, joinScript);
        QFile::remove(path);
        QTRY_VERIFY(user.textOf("message").contains("gone"));
        VERIFY_CONTAINS(user.window().windowTitle(), "•");
        user.press(QKeySequence::Save);
        QCOMPARE(fileText(path), joinScript);
    }

    void editsComeBackAfterACrash() {
        WindowDriver user;
        const QString path = openScript(user, joinScript);
        const QDir drafts(user.file("drafts"));
        QVERIFY(!drafts.exists());
        user.retype("'out'", "'mine'");
        QTRY_COMPARE(drafts.entryList({"*.json"}).size(), 1);
        // What a crash leaves is the file as it is now.
        const QString left = fileText(drafts.entryInfoList({"*.json"}).constFirst().filePath());
        user.restart(false);
        QVERIFY(drafts.isEmpty());
        user.file("drafts/left.json", left);

        user.restart();
        VERIFY_CONTAINS(user.textOf("message"), "unsaved edits are back");
        VERIFY_CONTAINS(user.textOf("source"), "mine");
        QCOMPARE(fileText(path), joinScript);
        user.press(QKeySequence::Save);
        VERIFY_CONTAINS(fileText(path), "mine");
        QVERIFY(drafts.isEmpty());
    }
};

PIGSCOPE_TEST(EditingTest)

} // namespace pigscope::test

#include "editing_test.moc"
