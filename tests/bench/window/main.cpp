// Times the real window on large and small scripts. Its rows go on from the table that `bench` prints.

#include "core/base/wording.h"
#include "tests/driver/window_driver.h"
#include "tests/support/program.h"
#include "tests/support/ratio_table.h"
#include "tests/support/scripts.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTest>

namespace pigscope::test {
namespace {

qint64 medianOf(QList<qint64> all) {
    std::ranges::sort(all);
    return all[all.size() / 2];
}

/// The median, in microseconds.
qint64 timeOf(int times, const std::function<void()>& work) {
    QList<qint64> all;
    for (int turn = 0; turn < times; ++turn) {
        QElapsedTimer timer;
        timer.start();
        work();
        all << timer.nsecsElapsed() / 1000;
    }
    return medianOf(all);
}

/// Until the window has a picture other than the one that it had.
void waitForPicture(const WindowDriver& user, const std::function<void()>& cause) {
    const auto boxes = [&] {
        const Workspace* tab = user.window().current();
        return tab ? tab->panels().view->state().picture.panes.before.boxes : QList<Box>();
    };
    const QList<Box> old = boxes();
    cause();
    while (boxes().isEmpty() || boxes().constData() == old.constData())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    user.get("before").repaint();
}

struct WindowTimes {
    qint64 opening = 0;
    qint64 painting = 0;
};

/// Each the median of five windows.
WindowTimes timeWindow(const QString& script) {
    QList<qint64> openings;
    QList<qint64> paintings;
    for (int turn = 0; turn < 5; ++turn) {
        const WindowDriver user;
        openings << timeOf(1, [&] { waitForPicture(user, [&] { user.window().openFile(script); }); });
        user.settle();
        QWidget& pane = user.get("before");
        paintings << timeOf(21, [&] { pane.repaint(); });
    }
    return {medianOf(openings), medianOf(paintings)};
}

void benchmarkWindow() {
    const QTemporaryDir folder;
    const auto scriptOf = [&](int blocks) {
        QString path = folder.filePath(phrase("plan-%1.pig", 5 * blocks));
        must(writeFile(path, wideScript(blocks).toUtf8()));
        return path;
    };
    const WindowTimes small = timeWindow(scriptOf(20));
    const WindowTimes large = timeWindow(scriptOf(200));

    const QString dot = folder.filePath("plan.dot");
    if (const ProgramRun run = runProgram({"export", scriptOf(200), "-o", dot}); run.status != 0)
        qFatal("%s", qPrintable(run.errors));
    const qint64 graphviz = timeOf(5, [&] {
        QProcess::execute("dot", {"-Tsvg", dot, "-o", folder.filePath("plan.svg")});
    });

    const WindowDriver user;
    user.open(scriptOf(10));
    // A letter more in a path widens its box, so that Graphviz is asked each time.
    auto& editor = user.get<QPlainTextEdit>("source");
    editor.moveCursor(QTextCursor::Start);
    editor.find("LOAD '");
    editor.moveCursor(QTextCursor::Right);
    const qint64 keystroke = timeOf(15, [&] { waitForPicture(user, [&] { QTest::keyClick(&editor, 'w'); }); });
    const Figure opening{"Opening plan-1000 to its first picture", large.opening};
    printRatio(opening, {"`dot -Tsvg` on its DOT export", graphviz});
    printRatio(opening, {"plan-100", small.opening});
    printRatio({"Painting a pane of plan-1000", large.painting}, {"plan-100", small.painting});
    printRatio({"From a key to the new picture, 50 statements", keystroke},
               {"A frame at 60 Hz", 1'000'000 / 60});
}

} // namespace
} // namespace pigscope::test

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    pigscope::test::benchmarkWindow();
    return 0;
}
