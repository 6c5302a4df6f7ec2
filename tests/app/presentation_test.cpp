#include "tests/driver/window_driver.h"
#include "tests/support/test_registry.h"
#include "views/shuffle/shuffle_player.h"

#include <QFileInfo>
#include <QLabel>
#include <QMenuBar>
#include <QStatusBar>
#include <QTabBar>

namespace pigscope::test {

class PresentationTest : public QObject {
    Q_OBJECT

    static void present(const WindowDriver& user) {
        user.press(Qt::Key_F5);
        // The offscreen platform's full screen is 800 pixels wide, which is less than any projector's.
        user.window().resize(1280, 720);
        user.settle();
    }

    /// The labels, buttons and tabs that are cut short or reach out of the window.
    static QStringList clippedIn(const QWidget& window) {
        QStringList clipped;
        for (const QWidget* part : window.findChildren<QWidget*>()) {
            const auto* label = qobject_cast<const QLabel*>(part);
            const bool hasText =
                qobject_cast<const QTabBar*>(part) || !part->property("text").toString().isEmpty();
            if (!hasText || part->visibleRegion().isEmpty())
                continue;
            const QRect place(part->mapTo(&window, QPoint()), part->size());
            const bool isCut = label && label->wordWrap() ? part->heightForWidth(part->width()) > part->height()
                                                          : part->sizeHint().width() > part->width() + 1;
            if (isCut || place.right() > window.width())
                clipped << part->objectName() + ' ' + part->property("text").toString();
        }
        return clipped;
    }

    static ShufflePhase phaseIn(const WindowDriver& user) { return user.get<ShufflePlayer>().beat()->phase; }

private slots:
    void takesTheRoomAndGivesItBack() {
        const WindowDriver user;
        user.open("samples/scripts/join-streams.pig");
        user.press(Qt::ALT | Qt::Key_Right);
        const auto sizes = [&] {
            return QList<qreal>{static_cast<qreal>(user.get("headline").font().pixelSize()),
                                user.canvas().viewport.scale, user.canvasShare()};
        };
        const QList<qreal> usual = sizes();
        present(user);
        QCOMPARE(user.window().size(), QSize(1280, 720));
        QVERIFY(
            std::ranges::equal(sizes(), usual, [](qreal now, qreal before) { return now > before * 1.15; }));
        QVERIFY(!user.find("openButton") && !user.find("source") && !user.find<QStatusBar>());
        QCOMPARE(user.window().menuBar()->height(), 0);

        user.press(Qt::Key_Escape);
        user.window().resize(1280, 720);
        user.settle();
        QVERIFY(!user.window().isFullScreen() && user.find("openButton") && user.find("source"));
        QCOMPARE(sizes(), usual);
    }

    void remoteGoesThroughProblemsAndPassesWhereverTheFocusIs() {
        const WindowDriver user;
        user.open(user.file("a.pig", "a = LOAD 'a' AS (k, v);\nb = GROUP a BY k;\nc = FOREACH b GENERATE "
                                     "SIZE(a);\nSTORE c INTO 'out';"));
        QVERIFY(user.find("problems"));
        present(user);
        user.press(Qt::CTRL | Qt::Key_J);
        user.click("source");
        for (int presses = 0; presses < 8 && user.find("problems"); ++presses)
            user.press(Qt::Key_PageDown);
        VERIFY_CONTAINS(user.textOf("step"), "Step 1 of");
        user.click("source");
        user.press(Qt::Key_PageDown);
        VERIFY_CONTAINS(user.textOf("step"), "Step 2 of");
        QCOMPARE(clippedIn(user.window()), QStringList());
        user.press(Qt::Key_PageUp);
        user.press(Qt::Key_PageUp);
        QVERIFY(user.find("problems"));
        user.click("source");
        user.press(Qt::Key_Escape);
        QVERIFY(!user.window().isFullScreen());
    }

    void remoteTurnsThePlayersPhases() {
        const WindowDriver user;
        user.open("samples/scripts/join-streams.pig");
        user.showTab("Shuffle");
        present(user);
        for (const ShufflePhase phase :
             {ShufflePhase::Partition, ShufflePhase::Sort, ShufflePhase::Group, ShufflePhase::Reduce}) {
            // One press may go to play a phase, and one to skip to its end.
            for (int presses = 0; presses < 3 && phaseIn(user) != phase; ++presses)
                user.press(Qt::Key_PageDown);
            QCOMPARE(phaseIn(user), phase);
            QCOMPARE(clippedIn(user.window()), QStringList());
        }
        user.press(Qt::Key_PageUp);
        QCOMPARE(phaseIn(user), ShufflePhase::Group);
        QVERIFY(user.get("filmScreen").width() > 1200 && user.get("filmScreen").height() > 500);
        user.click("backToPlan");
        QVERIFY(user.get("sidebar").width() > 300 && user.find("toolBar") && user.find("texts"));
    }

    void remoteAloneGetsThroughALesson() {
        const WindowDriver user;
        const Lesson lesson = readLessons(builtInLessons).lessons[3];
        user.choose("lesson-" + QFileInfo(lesson.path).completeBaseName());
        present(user);
        for (qsizetype step = 1; step <= lesson.steps.size(); ++step) {
            const QString place = phrase("STEP %1 OF", step);
            for (int presses = 0; presses < 30 && !user.textOf("lesson").contains(place); ++presses) {
                user.press(Qt::Key_PageDown);
                QCOMPARE(clippedIn(user.window()), QStringList());
            }
            VERIFY_CONTAINS(user.textOf("lesson"), place);
            QCOMPARE(user.window().size(), QSize(1280, 720));
        }
    }
};

PIGSCOPE_TEST(PresentationTest)

} // namespace pigscope::test

#include "core/base/wording.h"
#include "core/learn/lesson.h"
#include "core/learn/rule_book.h"
#include "presentation_test.moc"
