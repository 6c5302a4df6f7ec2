#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/panels/drawer.h"
#include "views/shuffle/film_screen.h"
#include "views/shuffle/shuffle_player.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QSlider>
#include <QToolButton>

namespace pigscope::test {

class ShufflePlayerTest : public QObject {
    Q_OBJECT

    static QString sentence(const WindowDriver& user) { return user.textOf("shuffleSentence"); }

    static QString picture(const WindowDriver& user) {
        QStringList texts;
        for (const SceneShape& shape : user.get<FilmScreen>().shapes())
            texts << shape.text;
        return texts.join('\n');
    }

    static void openPlayer(const WindowDriver& user, const QString& script = joinScript) {
        user.window().resize(1280, 720);
        openScript(user, script);
        user.choose("mr");
        user.showTab("Shuffle");
        user.get<ShufflePlayer>().setAnimates(false);
    }

    static void clickItem(const WindowDriver& user, QMenu* menu, const QString& words) {
        const QList<QAction*> actions = menu->actions();
        const auto item =
            std::ranges::find_if(actions, [&](const QAction* each) { return each->text().contains(words); });
        QVERIFY2(item != actions.end(), qPrintable(words));
        menu->popup({});
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*item).center());
        user.window().activateWindow();
        user.settle();
    }

    static void pickFrom(const WindowDriver& user, const QString& button, const QString& words) {
        clickItem(user, user.get<QToolButton>(button).menu(), words);
    }

private slots:
    void keysAndButtonsStepBothWays() {
        const WindowDriver user;
        openPlayer(user);
        const QString first = sentence(user);
        VERIFY_CONTAINS(first, "2 rows of users and 4 of web");
        user.press(Qt::Key_Right);
        VERIFY_CONTAINS(sentence(user), "Each row of users gets its uid");
        user.click("previousBeat");
        QCOMPARE(sentence(user), first);
        user.showTab("2");
        VERIFY_CONTAINS(picture(user), "Partitioner reads uid");
        user.press(Qt::Key_3);
        user.click("nextBeat");
        VERIFY_CONTAINS(picture(user), "Sort comparator reads uid, input");
        user.press(Qt::Key_PageDown);
        VERIFY_CONTAINS(picture(user), "Grouping comparator reads uid");
        user.press(Qt::Key_End);
        VERIFY_CONTAINS(picture(user), "2; a plain join holds 4");
        QVERIFY(!picture(user).contains("80 00 00 01"));
        user.click("showBytes");
        VERIFY_CONTAINS(picture(user), "80 00 00 01");
    }

    void itPlaysPausesAndScrubs() {
        const WindowDriver user;
        openPlayer(user);
        const auto& screen = user.get<FilmScreen>();
        user.press(Qt::Key_Space);
        QVERIFY(screen.isPlaying());
        QTRY_VERIFY(screen.moment() > 1);
        user.click("playShuffle");
        QVERIFY(!screen.isPlaying());
        auto& clock = user.get<QSlider>("shuffleClock");
        QTest::mousePress(&clock, Qt::LeftButton, {}, clock.rect().center());
        const int middle = screen.moment();
        QTest::mouseMove(&clock, {clock.width() - 1, 5});
        QTest::mouseRelease(&clock, Qt::LeftButton, {}, {clock.width() - 1, 5});
        QVERIFY(middle > 3 && screen.moment() > middle);
        VERIFY_CONTAINS(sentence(user), "Done");
    }

    void aRemotePlaysOnePhaseAtATime() {
        const WindowDriver user;
        openPlayer(user);
        const auto& screen = user.get<FilmScreen>();
        user.press(Qt::Key_PageDown);
        QVERIFY(screen.isPlaying());
        QTRY_VERIFY(!screen.isPlaying());
        VERIFY_CONTAINS(sentence(user), "Each row of web gets its uid");
        user.press(Qt::Key_PageDown);
        VERIFY_CONTAINS(sentence(user), "The partitioner");
        user.press(Qt::Key_PageUp);
        QCOMPARE(screen.moment(), 0);
    }

    void bothPlaysOneAboveTheOtherAndTheStreamCanChange() {
        const WindowDriver user;
        openPlayer(user);
        user.showTab("Both");
        user.press(Qt::Key_End);
        VERIFY_CONTAINS(sentence(user), "Plain: Done");
        VERIFY_CONTAINS(sentence(user), "At most 2 rows were in memory at once; the plain way holds 4");
        pickFrom(user, "streamedInput", "users");
        user.click("nextBeat");
        VERIFY_CONTAINS(sentence(user), "web first, users last");
    }

    void breakingItSaysWhatIsLost() {
        const WindowDriver user;
        openPlayer(user);
        pickFrom(user, "breakIt", "grouping comparator");
        QVERIFY(user.get<FilmScreen>().isPlaying());
        VERIFY_CONTAINS(sentence(user), "reads the input too");
        user.press(Qt::Key_End);
        VERIFY_CONTAINS(sentence(user), "4 rows are lost");
        pickFrom(user, "breakIt", "nothing");
        user.press(Qt::Key_End);
        VERIFY_CONTAINS(sentence(user), "Done");
    }

    void itOpensFromAStageAndGivesTheCanvasBack() {
        const WindowDriver user;
        openScript(user,
                   loads + "j = JOIN users BY uid, web BY uid;\no = ORDER j BY url;\nSTORE o INTO 'out';\n");
        user.clickOn(Side::Before, user.rowNamed(Side::Before, "Package"));
        user.click("watchSelection");
        VERIFY_CONTAINS(user.textOf("filmSubject"), "Join users and web");
        QCOMPARE(user.get<Drawer>().room(), Drawer::Room::Folded);
        pickFrom(user, "filmSubject", "Sort by url");
        user.press(Qt::Key_2);
        VERIFY_CONTAINS(sentence(user), "a range of keys");
        user.press(Qt::Key_Escape);
        QVERIFY(!user.find("shuffle"));
        QCOMPARE(user.get<Drawer>().room(), Drawer::Room::Usual);

        auto& canvas = user.get<PlanCanvas>();
        const QPoint point = canvas.rectOf(user.rowNamed(Side::Before, "Package")).center().toPoint();
        QContextMenuEvent request(QContextMenuEvent::Mouse, point, canvas.mapToGlobal(point));
        QCoreApplication::sendEvent(&canvas, &request);
        clickItem(user, &user.get<QMenu>("stepMenu"), "Watch the shuffle");
        VERIFY_CONTAINS(user.textOf("filmSubject"), "Join users and web");
        user.click("backToPlan");
        QVERIFY(!user.find("shuffle"));
    }

    void theModeCanChangeAtTheEndOfTheLongerWay() {
        const WindowDriver user;
        openPlayer(user,
                   loads + "j = JOIN users BY uid, web BY uid;\no = ORDER j BY url;\nSTORE o INTO 'out';\n");
        auto& player = user.get<ShufflePlayer>();
        const auto endThePlainWay = [&] {
            player.cue({.mode = FilmMode::Plain});
            user.press(Qt::Key_End);
            QVERIFY(player.reel()->beats.size() > player.film()->reels.last().beats.size());
        };
        endThePlainWay();
        player.cue({.mode = FilmMode::Optimized});
        QCOMPARE(player.reel()->title, "Streaming");
        endThePlainWay();
        pickFrom(user, "filmSubject", "Sort by url");
        QCOMPARE(player.film()->kind, FilmKind::Sort);
    }

    void aCueCanHideTheOutcome() {
        const WindowDriver user;
        openPlayer(user);
        auto& player = user.get<ShufflePlayer>();
        player.cue({ShufflePhase::Reduce, FilmMode::Optimized, ShuffleFault::GroupingReadsIndex, false, true});
        user.settle();
        user.press(Qt::Key_End);
        QCOMPARE(player.beat()->phase, ShufflePhase::Group);
        VERIFY_CONTAINS(player.reel()->useBy(KeyReader::GroupingComparator).note, "uid and input");
        player.revealOutcome();
        user.press(Qt::Key_End);
        VERIFY_CONTAINS(sentence(user), "are lost");
    }

    void aUnionPlaysBothOfItsRoutes() {
        const WindowDriver user;
        openPlayer(user, loads + "u = UNION users, web;\nSTORE u INTO 'out';\n");
        VERIFY_CONTAINS(user.textOf("shuffleMessage"), "switch to Tez");
        user.choose("tez");
        user.showTab("Both");
        user.showTab("2");
        VERIFY_CONTAINS(sentence(user), "deals its rows out in turn");
        VERIFY_CONTAINS(sentence(user), "goes straight into a part file");
    }
};

PIGSCOPE_TEST(ShufflePlayerTest)

} // namespace pigscope::test

#include "shuffle_player_test.moc"
