// Makes the pictures of the docs from the real window: `./dev screenshots`.

#include "tests/driver/window_driver.h"

#include <QApplication>
#include <QDir>
#include <QTest>

namespace pigscope::test {
namespace {

bool photograph(const QString& path, const std::function<void(const WindowDriver&)>& pose) {
    const WindowDriver user;
    user.window().resize(1360, 820);
    pose(user);
    QTest::qWait(100);
    return user.window().grab().save(path);
}

bool photographAll(const QDir& folder) {
    const auto blocked = [](const WindowDriver& user) { user.open(":/samples/scripts/union-limit.pig"); };
    const auto rewrite = [](const WindowDriver& user) {
        user.open(":/samples/scripts/union-group.pig");
        user.click("runButton");
        user.showTab("Script");
    };
    const auto results = [](const WindowDriver& user) {
        user.choose("dark");
        user.open(":/samples/scripts/join-keeps-bag.pig");
        user.click("force");
    };
    const auto lesson = [](const WindowDriver& user) {
        user.choose("lesson-03-the-streaming-join");
        for (int step = 0; step < 2; ++step) {
            user.click("choice");
            user.click("lessonNext");
        }
        user.pick("phase", "Reduce");
        for (int frame = 0; frame < 5; ++frame)
            user.click("nextFrame");
    };
    return folder.mkpath(".") && photograph(folder.filePath("window.png"), rewrite) &&
           photograph(folder.filePath("blocked.png"), blocked) &&
           photograph(folder.filePath("results.png"), results) &&
           photograph(folder.filePath("lesson.png"), lesson);
}

} // namespace
} // namespace pigscope::test

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    return pigscope::test::photographAll(QCoreApplication::arguments().value(1)) ? 0 : 1;
}
