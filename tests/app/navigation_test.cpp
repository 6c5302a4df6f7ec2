#include "core/base/wording.h"
#include "core/formats/plan_text_writer.h"
#include "core/plan/builder.h"
#include "tests/driver/window_driver.h"
#include "tests/support/test_registry.h"

#include <QWheelEvent>

namespace pigscope::test {

class NavigationTest : public QObject {
    Q_OBJECT

    /// Thirty vertices that copy a file each, and one union.
    static QString widePlan() {
        using namespace build;
        PlanBuilder tez(Engine::Tez);
        for (int index = 0; index < 30; ++index)
            tez.vertex(
                phrase("copy-%1", index),
                load(phrase("in%1.tsv", index)).as(phrase("rows%1", index)).store(phrase("out%1", index)));
        tez.vertex("web-100", load("web.tsv").sendTo("both-102"));
        tez.vertex("mobile-101", load("mobile.tsv").sendTo("both-102"));
        tez.vertex("both-102", unionOf({"web-100", "mobile-101"}).store("clicks"));
        return writePlanText(must(tez.build()));
    }

    static bool isInSight(const WindowDriver& user, const Spot& spot) {
        const auto& before = user.get<PlanCanvas>("before");
        return QRectF(before.rect()).contains(before.rectOf(spot));
    }

private slots:
    void draggingOrZoomingOnePaneMovesBoth() {
        const WindowDriver user;
        user.open("samples/union-group.txt");
        auto& before = user.get<PlanCanvas>("before");
        auto& after = user.get<PlanCanvas>("after");
        const Spot load = user.rowNamed(Side::Before, "Load");
        const QRectF start = after.rectOf(load);
        QTest::mousePress(&before, Qt::LeftButton, {}, {5, 200});
        QTest::mouseMove(&before, {35, 240});
        QTest::mouseRelease(&before, Qt::LeftButton, {}, {35, 240});
        QCOMPARE(after.rectOf(load).topLeft().toPoint(), start.topLeft().toPoint() + QPoint(30, 40));

        QWheelEvent wheel({50, 50}, {}, {}, {0, 120}, Qt::NoButton, Qt::ControlModifier, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(&before, &wheel);
        QVERIFY(after.rectOf(load).width() > start.width() * 1.1);
        QCOMPARE(after.rectOf(load).size(), before.rectOf(load).size());
    }

    void keysSelectAndOpenAnOperator() {
        const WindowDriver user;
        user.open("samples/union-store.txt");
        user.clickOn(Side::Before, {user.rowNamed(Side::Before, "Load").stage});
        user.press(Qt::Key_Down);
        QCOMPARE(user.textOf("detailsTitle"), "Load web.tsv");
        QVERIFY(user.rowNamed(Side::Before, "web: Load(").stage.isEmpty());
        user.press(Qt::Key_Return);
        QVERIFY(!user.rowNamed(Side::Before, "web: Load(").stage.isEmpty());
        user.press(Qt::Key_Escape);
        QVERIFY(!user.find("details"));
    }

    void findsByAliasOperatorPathAndId_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("count");
        QTest::addColumn<QString>("title");
        QTest::newRow("alias") << "ROWS17"
                               << "1 of 1"
                               << "Load in17.tsv";
        QTest::newRow("path") << "out29"
                              << "1 of 1"
                              << "Store out29";
        QTest::newRow("id") << "copy-2"
                            << "1 of 1"
                            << "Read rows2";
        QTest::newRow("operator") << "load"
                                  << "1 of 32"
                                  << "Load in0.tsv";
        QTest::newRow("nothing") << "zebra"
                                 << "none"
                                 << "";
    }

    void findsByAliasOperatorPathAndId() {
        QFETCH(QString, words);
        const WindowDriver user;
        user.paste(widePlan());
        user.press(Qt::CTRL | Qt::Key_F);
        user.type(words);
        QTEST(user.textOf("matches"), "count");
        QTEST(user.textOf("detailsTitle"), "title");
        if (const std::optional<LinkedSpot>& selected = user.canvas().emphasis.selected)
            QVERIFY(isInSight(user, selected->spot));
    }

    void enterGoesToTheNextMatch() {
        const WindowDriver user;
        user.paste(widePlan());
        user.press(Qt::CTRL | Qt::Key_F);
        user.type("in1\n");
        user.type("\n");
        user.press(Qt::SHIFT | Qt::Key_F3);
        QCOMPARE(user.textOf("matches"), "1 of 11");
    }

    void minimapTakesTheViewThere() {
        const WindowDriver user;
        user.choose("foldsRepeats");
        user.paste(widePlan());
        const qreal width = user.canvas().picture.size.width();
        QWidget& map = user.get("minimap");
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.rect().center());
        QVERIFY(std::abs(user.canvas().viewport.centre.x() - width / 2) < width / 50);
        user.click("zoomToFitButton");
        QVERIFY(!user.find("minimap"));
        QVERIFY(isInSight(user, {StageId("copy-0")}) && isInSight(user, {StageId("both-102")}));

        user.press(Qt::CTRL | Qt::Key_9);
        QVERIFY(user.canvas().viewport.scale > 1 && isInSight(user, {StageId("both-102")}));
    }

    void showsOnlyWhatChanged() {
        const WindowDriver user;
        user.paste(widePlan());
        user.press(Qt::CTRL | Qt::Key_L);
        QCOMPARE(user.canvas().picture.panes.before.boxes.size(), 3);
        VERIFY_CONTAINS(user.canvas().picture.panes.before.title, "30 stages hidden");
    }

    void stagesCollapseAndExpand() {
        const WindowDriver user;
        user.open("samples/union-limit.txt");
        const Spot stage{user.rowNamed(Side::Before, "Union").stage};
        const auto rowsOf = [&] { return user.canvas().picture.panes.before.boxOf(stage.stage)->rows; };
        user.doubleClickOn(Side::Before, stage);
        QCOMPARE(rowsOf().size(), 1);
        QCOMPARE(rowsOf().first().tone, Tone::Blocking);
        user.choose("expandAll");
        QVERIFY(rowsOf().size() > 1);
        user.choose("collapseAll");
        QVERIFY(user.rowNamed(Side::After, "Load").stage.isEmpty());
    }

    void transitionsRunOnlyWhenTurnedOn() {
        const WindowDriver user;
        user.open("samples/union-group.txt");
        user.press(Qt::ALT | Qt::Key_Down);
        QVERIFY(!user.canvas().departure);
        user.choose("animates");
        bool glided = false;
        const QObject watcher;
        connect(&user.get<ComparisonView>(), &ComparisonView::busyChanged, &watcher,
                [&] { glided = glided || user.canvas().departure; });
        user.press(Qt::ALT | Qt::Key_Down);
        QVERIFY(glided);
        QTRY_VERIFY(!user.canvas().departure);
    }
};

PIGSCOPE_TEST(NavigationTest)

} // namespace pigscope::test

#include "navigation_test.moc"
