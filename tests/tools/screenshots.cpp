// Makes the pictures of the docs from the real window: `./dev screenshots`. With a second argument, it makes
// every scene whose name has that text, light and dark, to be looked over.

#include "core/base/wording.h"
#include "tests/driver/window_driver.h"

#include <QApplication>
#include <QDir>
#include <QTest>

namespace pigscope::test {
namespace {

struct Shot {
    QString name;
    /// The appearance in which the docs show it, if they do.
    QString inDocs;
    void (*pose)(const WindowDriver&);
};

void poseLesson(const WindowDriver& user) {
    user.choose("lesson-03-the-streaming-join");
    for (int step = 0; step < 2; ++step) {
        user.click("choice");
        user.click("lessonNext");
    }
    for (int frame = 0; frame < 9; ++frame)
        user.click("nextBeat");
}

void poseStart(const WindowDriver& user) {
    for (const char* path : {"samples/scripts", "tests/logs/mr-failed-assert-partial.log",
                             "samples/scripts/union-group.pig", "samples/scripts/city-report.pig"}) {
        user.open(path);
        user.press(Qt::CTRL | Qt::Key_W);
    }
}

void poseNew(const WindowDriver& user) {
    user.press(QKeySequence::New);
    user.type("users = LOAD 'users.tsv' AS (uid:int, name:chararray);\n"
              "web = LOAD 'web.tsv' AS (uid:int, url:chararray, secs:int);\n"
              "j = JOIN users BY uid, web BY uid;\n");
    user.type("stays = FILTER j BY ");
    user.press(Qt::CTRL | Qt::Key_Space);
}

void poseComparison(const WindowDriver& user) {
    const QString old = sourceText("samples/scripts/city-report.pig");
    user.open(
        user.file("reports/tuesday.pig",
                  QString(old)
                      .replace("SIZE", "COUNT_STAR")
                      .replace("j = JOIN clicks BY uid, users BY uid",
                               "clicks = FILTER clicks BY secs > 5;\nj = JOIN users BY uid, clicks BY uid")));
    user.answerFileDialog(user.file("reports/monday.pig", old));
    user.press(Qt::CTRL | Qt::Key_D);
}

void poseChain(const WindowDriver& user) {
    QString script = "j0 = LOAD 'facts' AS (k:int, v:int);\n";
    for (int index = 1; index <= 50; ++index)
        script +=
            phrase("t%2 = LOAD 't%2' AS (k:int, v:int);\nj%2 = JOIN j%1 BY $0, t%2 BY k;\n", index - 1, index);
    user.open(user.file("chain.pig", script + "STORE j50 INTO 'out';\n"));
    user.click("tezButton");
    user.showTab("Passes");
    user.press(Qt::Key_End);
}

QList<Shot> allShots() {
    return {
        {"window", "light", [](const WindowDriver& user) { user.click("try-city-report"); }},
        {"passes", "light",
         [](const WindowDriver& user) {
             user.click("try-union-group");
             user.click("runButton");
             user.showTab("Script");
         }},
        {"blocked", "light", [](const WindowDriver& user) { user.click("try-union-limit"); }},
        {"results", "dark",
         [](const WindowDriver& user) {
             user.open(":/samples/scripts/join-keeps-bag.pig");
             user.click("force");
         }},
        {"lesson", "light", poseLesson},
        {"compare", "light", poseComparison},
        {"start", {}, poseStart},
        {"new", {}, poseNew},
        {"chain", {}, poseChain},
        {"warning",
         {},
         [](const WindowDriver& user) {
             user.window().resize(1280, 720);
             user.open(user.file(
                 "day.pig",
                 "a = LOAD '$day';\nb = LOAD 'b';\nu = UNION a, b;\nc = LIMIT u 2;\nSTORE c INTO 'out';"));
         }},
        {"folder", {}, [](const WindowDriver& user) { user.open("samples/scripts"); }},
        {"log",
         {},
         [](const WindowDriver& user) {
             user.open("tests/logs/mr-cluster.pig");
             user.paste(sourceText("tests/logs/mr-cluster.log"));
         }},
        {"details",
         {},
         [](const WindowDriver& user) {
             user.window().resize(1280, 720);
             user.open("samples/join-streams.txt");
             user.clickOn(Side::Before, user.rowNamed(Side::Before, "Load"));
         }},
    };
}

bool photograph(const Shot& shot, const QString& appearance, const QString& path) {
    const WindowDriver user;
    user.window().resize(1366, 768);
    user.choose(appearance);
    shot.pose(user);
    QTest::qWait(100);
    return user.window().grab().save(path);
}

bool photographAll(const QDir& folder, const std::optional<QString>& wanted) {
    return folder.mkpath(".") && std::ranges::all_of(allShots(), [&](const Shot& shot) {
               if (!wanted)
                   return shot.inDocs.isEmpty() ||
                          photograph(shot, shot.inDocs, folder.filePath(shot.name + ".png"));
               return std::ranges::all_of(QStringList{"light", "dark"}, [&](const QString& appearance) {
                   const QString name = shot.name + '-' + appearance + ".png";
                   return !name.contains(*wanted) || photograph(shot, appearance, folder.filePath(name));
               });
           });
}

} // namespace
} // namespace pigscope::test

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    return pigscope::test::photographAll(arguments.value(1),
                                         argc > 2 ? std::optional(arguments.value(2)) : std::nullopt)
               ? 0
               : 1;
}
