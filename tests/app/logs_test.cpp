#include "tests/driver/window_driver.h"
#include "tests/support/logs.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"
#include "views/text/text_pane.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QWindow>

namespace pigscope::test {

class LogsTest : public QObject {
    Q_OBJECT

    static QString boxesOf(const WindowDriver& user) {
        QString text;
        for (const Box& box : user.canvas().picture.panes.before.boxes) {
            text += box.title + " · " + box.subtitle + '\n';
            for (const Row& row : box.rows)
                text += row.text + ' ' + row.figure + '\n';
        }
        return text;
    }

private slots:
    void aLogOpensAloneAsItsJobs() {
        const WindowDriver user;
        user.open("tests/logs/mr-cluster.log");
        VERIFY_CONTAINS(boxesOf(user), "job_1709280000000_0007 · longest task · job 1 · 120 maps, 40 reduces");
        VERIFY_CONTAINS(boxesOf(user), "Reduces took up to 25 min 10 s, median 44 s");
        QCOMPARE(user.canvas().picture.panes.before.links.size(), 1);
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "90,002,000 records read");
        user.clickOn(Side::Before, {StageId("job_1709280000000_0007")});
    }

    void aFailedRunSaysWhy() {
        const WindowDriver user;
        user.paste(logText("mr-failed-assert-partial.log"));
        VERIFY_CONTAINS(boxesOf(user), "FAILED");
        VERIFY_CONTAINS(boxesOf(user), "nobody orders five");
        user.open("tests/logs/tez-missing-input.log");
        VERIFY_CONTAINS(user.textOf("problem"), "Input path does not exist");
    }

    void aScriptOpensAtTheFiguresOfItsLog() {
        for (const bool logFirst : {true, false}) {
            const WindowDriver user;
            user.open(logFirst ? "tests/logs/mr-cluster.log" : "tests/logs/mr-cluster.pig");
            user.open(logFirst ? "tests/logs/mr-cluster.pig" : "tests/logs/mr-cluster.log");
            VERIFY_CONTAINS(user.textOf("context"), "from the log");
            VERIFY_CONTAINS(boxesOf(user), "120 maps, 40 reduces");
            VERIFY_CONTAINS(boxesOf(user), "90,000,000");
        }
    }

    void aScriptOpenedWithItsLogRunsToItsFix() {
        const WindowDriver user;
        user.window().openFile(sourcePath("samples/scripts/city-report.pig"));
        user.open("samples/scripts/city-report.log");
        VERIFY_CONTAINS(user.window().windowTitle(), "city-report.pig");
        VERIFY_CONTAINS(user.textOf("headline"), "The run spilled");
        user.click("runButton");
        VERIFY_CONTAINS(user.textOf("headline"), "Join j holds");
        QCOMPARE(user.canvas().picture.panes.after.title, "With the fix");
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "From the log · The run succeeded");
        user.click("applyFix");
        QVERIFY(user.find("applyFix"));
    }

    void twoPressesOfApplyMakeTheWorkedExamplesFixes() {
        const WindowDriver user;
        user.open(user.file("report.pig", sourceText("samples/scripts/city-report.pig")
                                              .replace("'data/", "'" + sourcePath("samples/scripts/data/"))));
        user.paste(sourceText("samples/scripts/city-report.log"));
        user.click("runButton");
        user.click("applyFix");
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "from before your fix");
        QVERIFY(user.rowsOf("problems").filter("spilled").isEmpty());
        user.click("applyFix");
        VERIFY_CONTAINS(user.textOf("source"), "JOIN users BY uid, clicks BY uid;");
        VERIFY_CONTAINS(user.textOf("source"), "COUNT_STAR(j)");
        VERIFY_CONTAINS(user.textOf("problem"), "It has a cost");
        user.press(QKeySequence::Undo);
        user.press(QKeySequence::Undo);
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "From the log");
    }

    void aLogPastedWithTheCursorInTheScriptStaysOutOfItsText() {
        const WindowDriver user;
        user.open("tests/logs/mr-cluster.pig");
        const QString script = user.textOf("source");
        user.get("source").setFocus();
        QGuiApplication::clipboard()->setText(logText("mr-cluster.log"));
        user.press(QKeySequence::Paste);
        QCOMPARE(user.textOf("source"), script);
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "90,002,000 records read");

        user.get("source").setFocus();
        QGuiApplication::clipboard()->setText("-- mine\n");
        user.press(QKeySequence::Paste);
        VERIFY_CONTAINS(user.textOf("source"), "-- mine");
    }

    void aLogPastedFromTheScriptsMenuStaysOutOfItsText() {
        const WindowDriver user;
        user.open("tests/logs/mr-cluster.pig");
        const QString script = user.textOf("source");
        QGuiApplication::clipboard()->setText(logText("mr-cluster.log"));
        const std::unique_ptr<QMenu> menu(user.get<TextPane>("source").createStandardContextMenu());
        menu->popup({});
        QTest::mouseClick(menu.get(), Qt::LeftButton, {},
                          menu->actionGeometry(menu->findChild<QAction*>("edit-paste")).center());
        user.settle();
        QCOMPARE(user.textOf("source"), script);
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "90,002,000 records read");
    }

    void aLogDroppedOnTheScriptIsOpened() {
        const WindowDriver user;
        user.open("tests/logs/mr-cluster.pig");
        const QString script = user.textOf("source");
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(sourcePath("tests/logs/mr-cluster.log"))});
        const QPoint place = user.get<TextPane>("source").viewport()->mapTo(&user.window(), QPoint(20, 10));
        QDragEnterEvent enter(place, Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop(place, Qt::CopyAction, &file, Qt::LeftButton, {});
        QCoreApplication::sendEvent(user.window().windowHandle(), &enter);
        QCoreApplication::sendEvent(user.window().windowHandle(), &drop);
        user.settle();
        QCOMPARE(user.textOf("source"), script);
        VERIFY_CONTAINS(user.textOf("problemsFootnote"), "90,002,000 records read");
    }

    void aLogAloneOffersNothingThatNeedsOperators() {
        const WindowDriver user;
        user.open("tests/logs/mr-cluster.log");
        QVERIFY(!user.find("reconstructButton"));
        user.click("runButton");
        VERIFY_CONTAINS(user.textOf("runMessage"), "Open its script too");
        QVERIFY(!user.find("runHere"));
    }

    void aPastedLogOfAnotherScriptSaysWhyItStandsAlone() {
        const WindowDriver user;
        user.open("tests/logs/mr-one-job.pig");
        user.paste(logText("mr-cluster.log"));
        VERIFY_CONTAINS(user.textOf("message"), "does not fit “mr-one-job.pig”");
        VERIFY_CONTAINS(boxesOf(user), "job_1709280000000_0007");
    }

    void aWarningAtALineOfTheLogNamesTheLog() {
        const WindowDriver user;
        user.open("samples/scripts/city-report.log");
        user.open(user.file("new.pig", sourceText("samples/scripts/city-report.pig")
                                           .replace("users BY uid", "users BY uid USING 'skewed'")));
        VERIFY_CONTAINS(user.textOf("message"), "city-report.log, line 11: the log has only 2");
    }

    void theLogMayComeThroughAPipeAndChoosesTheEngine() {
        const QByteArray log = logText("tez-spill.log").toUtf8();
        const ProgramRun run = runProgram({"check", "tests/logs/tez-spill.pig", "--summary", "-"}, log);
        VERIFY_CONTAINS(run.output, "1,920 records spilled");
        QVERIFY(!run.output.contains(": MapReduce, "));
        VERIFY_CONTAINS(runProgram({"advise", "tests/logs/tez-spill.pig", "--summary", "-"}, log).output,
                        "[spilled]");
        VERIFY_CONTAINS(runProgram({"check", "-", "--summary", "-"}, log).errors, "only one");
    }

    void anExportHasTheFigures() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("run.svg");
        for (const QStringList& input :
             {QStringList{"tests/logs/mr-cluster.log"},
              {"tests/logs/mr-cluster.pig", "--summary", "tests/logs/mr-cluster.log"}}) {
            QCOMPARE(runProgram(QStringList{"export", "-o", path} + input).status, 0);
            VERIFY_CONTAINS(fileText(path), "120 maps, 40 reduces");
        }
    }
};

PIGSCOPE_TEST(LogsTest)

} // namespace pigscope::test

#include "logs_test.moc"
