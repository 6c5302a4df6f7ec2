#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"
#include "views/shuffle/shuffle_screen.h"

#include <QSlider>

namespace pigscope::test {

class RunningTest : public QObject {
    Q_OBJECT

    static QStringList inputsInOrder(const ShuffleScreen& screen) {
        QStringList names;
        for (const int row : screen.order())
            names << inputOf(screen.trace(), screen.trace().rows[row]);
        return names;
    }

private slots:
    void shufflePlaysAJoinRowByRow() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.showTab("Shuffle");
        const auto& before = user.get<ShuffleScreen>("beforeShuffle");
        const auto& after = user.get<ShuffleScreen>("afterShuffle");
        QCOMPARE(after.order().size(), 6);
        user.pick("phase", "Map");
        QCOMPARE(after.order().size(), 1);
        user.click("nextFrame");
        QCOMPARE(after.order().size(), 2);

        user.pick("key", "1");
        user.pick("phase", "Sort");
        QCOMPARE(inputsInOrder(after), (QStringList{"users", "web", "web", "web"}));
        QTest::keyClick(&user.get<QSlider>("clock"), Qt::Key_End);
        QCOMPARE(after.reducer().peak, 2);

        user.pick("streamed", "Stream users");
        QTest::keyClick(&user.get<QSlider>("clock"), Qt::Key_End);
        QCOMPARE(inputsInOrder(after), (QStringList{"web", "web", "web", "users"}));
        QCOMPARE(after.reducer().peak, 4);

        user.pick("streamed", "Stream web");
        QTest::keyClick(&user.get<QSlider>("clock"), Qt::Key_End);
        QCOMPARE(before.reducer().peak, 4);
        QCOMPARE(after.reducer().peak, 2);
        QCOMPARE(after.reducer().emitted.size(), 3);

        user.click("playShuffle");
        QTRY_COMPARE(after.order().size(), 2);
    }

    void shuffleShowsAUnionsRoutes() {
        const WindowDriver user;
        openScript(user, loads + "u = UNION users, web;\nSTORE u INTO 'out';\n");
        user.showTab("Shuffle");
        user.pick("phase", "Map");
        VERIFY_CONTAINS(user.textOf("beforeCaption"), "users sends a row to the next task in turn");
        VERIFY_CONTAINS(user.textOf("afterCaption"), "crosses no edge");
        user.press(Qt::ALT | Qt::Key_Left);
        while (!user.textOf("shuffle").contains("whole rows as keys") &&
               user.get("previousStepButton").isEnabled())
            user.press(Qt::ALT | Qt::Key_Left);
        user.pick("phase", "Map");
        VERIFY_CONTAINS(user.textOf("afterCaption"), "needs no key");
    }
};

PIGSCOPE_TEST(RunningTest)

} // namespace pigscope::test

#include "running_test.moc"
