#include "tests/driver/window_driver.h"
#include "tests/support/layout_helpers.h"
#include "tests/support/test_registry.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPushButton>
#include <QTabWidget>
#include <QTreeWidget>

namespace pigscope::test {

class OpeningTest : public QObject {
    Q_OBJECT

    static int tabCount(const WindowDriver& user) { return user.get<QTabWidget>("documents").count(); }

private slots:
    void sampleOpensFromTheStartPageOnItsVerdict() {
        const WindowDriver user;
        user.click("allSamples");
        user.click("union-limit.txt");
        QCOMPARE(user.textOf("headline"), "Union “u” keeps its vertex");
        QCOMPARE(user.window().windowTitle(), "union-limit.txt – Pigscope");
        user.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(user.find("start"));
    }

    void filesOpenedAtOnceGetOneTabEachInTheirOrder() {
        const WindowDriver user;
        for (const char* name : {"union-limit.txt", "join-streams.txt", "union-limit.txt"})
            user.window().openFile(sourcePath(QString("samples/") + name));
        user.settle();
        const auto& tabs = user.get<QTabWidget>("documents");
        QCOMPARE(tabs.count(), 2);
        QCOMPARE(tabs.tabText(0), "union-limit.txt");
        QCOMPARE(tabs.tabText(1), "join-streams.txt");
        QCOMPARE(tabs.findChildren<Workspace*>().size(), 2);
    }

    void tabThatIsHalfBuiltCanBeCancelled() {
        const WindowDriver user;
        user.window().openFile(sourcePath("samples/union-limit.txt"));
        while (!user.window().findChild<Workspace*>())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QVERIFY(user.window().isBusy());
        user.window().findChild<QPushButton*>("cancel")->click();
        QVERIFY(!user.window().isBusy());
        QVERIFY(!user.window().findChild<Workspace*>());
        QVERIFY(user.find("start"));
    }

    void opensByDialogPasteAndDrop() {
        const WindowDriver user;
        user.answerFileDialog(sourcePath("samples/join-streams.txt"));
        user.click("openPlan");
        VERIFY_CONTAINS(user.textOf("headline"), "streams");

        user.paste(sourceText("samples/union-store.txt"));
        VERIFY_CONTAINS(user.textOf("headline"), "needs no vertex");

        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(sourcePath("samples/join-outer.txt"))});
        QDragEnterEvent enter(QPoint(300, 300), Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&user.window(), &enter);
        QCoreApplication::sendEvent(&user.window(), &drop);
        user.settle();
        VERIFY_CONTAINS(user.textOf("why"), "outer join");
        QCOMPARE(tabCount(user), 3);
    }

    void badFileGetsAMessageAndWhatWasOpenStays_data() {
        QTest::addColumn<QString>("contents");
        QTest::addColumn<QString>("cause");
        const QString plan = sourceText("samples/union-group.txt");
        QTest::newRow("empty") << ""
                               << "bad.txt:1:1: the file is empty";
        QTest::newRow("binary") << QString("PK") + QChar::Null << "binary";
        QTest::newRow("cut short") << plan.left(plan.lastIndexOf("Tez vertex scope")) << "cut short";
        QTest::newRow("prose") << "Dear diary,\n"
                               << "bad.txt:1";
    }

    void badFileGetsAMessageAndWhatWasOpenStays() {
        QFETCH(QString, contents);
        QFETCH(QString, cause);
        const WindowDriver user;
        user.open("samples/join-streams.txt");
        user.open(user.file("bad.txt", contents));
        VERIFY_CONTAINS(user.textOf("message"), cause);
        VERIFY_CONTAINS(user.textOf("headline"), "streams");
        user.click("dismiss");
        QVERIFY(!user.find("message"));
    }

    void eachTabKeepsItsPlaceAndAFileOpensOnce() {
        const WindowDriver user;
        user.open("samples/join-streams.txt");
        user.press(Qt::ALT | Qt::Key_Left);
        const QString step = user.textOf("step");
        user.open("samples/union-rank.txt");
        user.press(Qt::ALT | Qt::Key_Left);
        user.press(Qt::ALT | Qt::Key_Left);
        user.showTab("join-streams.txt");
        QCOMPARE(user.textOf("step"), step);
        user.open("samples/union-rank.txt");
        QCOMPARE(tabCount(user), 2);
        VERIFY_CONTAINS(user.window().windowTitle(), "union-rank.txt");
        user.press(Qt::CTRL | Qt::Key_W);
        VERIFY_CONTAINS(user.window().windowTitle(), "join-streams.txt");
    }

    void recentFilesAndPanelsAreRemembered() {
        WindowDriver user;
        user.open("samples/join-outer.txt");
        user.click("foldDrawerButton");
        user.restart();
        user.click("recent");
        VERIFY_CONTAINS(user.window().windowTitle(), "join-outer.txt");
        QVERIFY(!user.find("beforeText"));
    }

    void shortcutsAreListed() {
        const WindowDriver user;
        user.press(Qt::Key_F1);
        const QList<QTreeWidgetItem*> found =
            user.get<QTreeWidget>("shortcutList").findItems("Find in the Plan", Qt::MatchRecursive);
        QCOMPARE(found.size(), 1);
        QCOMPARE(found.first()->text(1), "Ctrl+F");
        QVERIFY(!user.window().windowIcon().pixmap(32).isNull());
    }

    void layoutCrashCostsAMessageAndNotTheWindow() {
        const QTemporaryDir folder;
        const WindowDriver user(helperThatCrashesOnce(folder.path()));
        user.open("samples/union-group.txt");
        VERIFY_CONTAINS(user.textOf("message"), "Graphviz stopped");
        VERIFY_CONTAINS(user.textOf("headline"), "needs no vertex");
        user.click("retry");
        QCOMPARE(user.canvas().picture.panes.before.boxes.size(), 4);
    }

    void layoutThatHangsCanBeCancelled() {
        const WindowDriver user({"sleep", {"60"}});
        user.window().openFile(sourcePath("samples/union-group.txt"));
        QTRY_VERIFY(user.window().current() && user.find("cancel"));
        user.click("cancel");
        VERIFY_CONTAINS(user.textOf("message"), "cancelled");
    }
};

PIGSCOPE_TEST(OpeningTest)

} // namespace pigscope::test

#include "opening_test.moc"
