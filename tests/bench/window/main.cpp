// Times the real window on large and small scripts. Its rows go on from the table that `bench` prints.

#include "core/base/wording.h"
#include "tests/driver/window_driver.h"
#include "tests/support/program.h"
#include "tests/support/ratio_table.h"
#include "tests/support/scripts.h"
#include "views/canvas/comparison_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QPlainTextEdit>
#include <QProcess>
#include <QScopedValueRollback>
#include <QTest>
#include <QThread>

#include <ctime>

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
    user.window().current()->panels().view->repaint();
}

/// Notes the longest time that the window's thread works on one event.
class WatchedApplication : public QApplication {
public:
    using QApplication::QApplication;

    /// In microseconds of that thread's own time, so that other work on the machine does not count.
    static qint64 longestHoldDuring(const std::function<void()>& work) {
        auto& application = *static_cast<WatchedApplication*>(instance());
        application.m_longest = 0;
        work();
        return application.m_longest;
    }

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread() || m_isInEvent)
            return QApplication::notify(receiver, event);
        const QScopedValueRollback inEvent(m_isInEvent, true);
        const qint64 start = threadTime();
        const bool isHandled = QApplication::notify(receiver, event);
        m_longest = std::max(m_longest, threadTime() - start);
        return isHandled;
    }

private:
    static qint64 threadTime() {
        timespec now{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
        return now.tv_sec * 1'000'000 + now.tv_nsec / 1000;
    }

    qint64 m_longest = 0;
    bool m_isInEvent = false;
};

void printHolds(const QString& script) {
    const WindowDriver user;
    const auto print = [](const QString& doing, const std::function<void()>& work) {
        printRatio({"Longest hold of the window's thread, plan-1000: " + doing,
                    WatchedApplication::longestHoldDuring(work)},
                   {"The limit", 50'000});
    };
    // The first plan of a program also loads fonts and styles.
    user.open("samples/scripts/union-group.pig");
    print("opening", [&] { user.open(script); });
    print("plan text", [&] { user.showTab("Plan text"); });
    print("stepping", [&] {
        for (const QKeyCombination keys : {Qt::ALT | Qt::Key_Down, Qt::ALT | Qt::Key_Right,
                                           QKeyCombination(Qt::Key_Home), QKeyCombination(Qt::Key_End)})
            user.press(keys);
    });
    print("finding", [&] {
        user.press(Qt::CTRL | Qt::Key_F);
        user.type("load\n");
    });
    print("copying the picture", [&] { user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_C); });
    print("typing", [&] {
        user.showTab("Script");
        user.retype("web0'", "w'");
    });
    // The whole life of the dialog counts as one event.
    print("exporting", [&] {
        user.answerWith("copyExport");
        user.click("exportButton");
    });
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

/// Counts how often a widget has been painted.
class PaintCounter : public QObject {
public:
    explicit PaintCounter(QWidget* widget) { widget->installEventFilter(this); }

    void waitForMoreThan(int paints) const {
        while (m_paints <= paints)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    [[nodiscard]] int paints() const { return m_paints; }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        m_paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

private:
    int m_paints = 0;
};

struct TypingTimes {
    qint64 letter = 0;
    qint64 picture = 0;
};

/// Each the median of 15 keys. A letter more in a path changes the plan, so each gives a new picture.
TypingTimes timeTyping(const QString& script) {
    constexpr int betweenKeys = 60;
    const WindowDriver user;
    user.open(script);
    auto& editor = user.get<QPlainTextEdit>("source");
    editor.setFocus();
    editor.moveCursor(QTextCursor::Start);
    editor.find("LOAD '");
    editor.moveCursor(QTextCursor::Right);
    const PaintCounter text(editor.viewport());
    QList<qint64> letters;
    QList<qint64> pictures;
    for (int key = 0; key < 15; ++key) {
        QTest::qWait(betweenKeys);
        const auto typeLetter = [&] {
            const int paints = text.paints();
            QTest::keyClick(&editor, 'w');
            text.waitForMoreThan(paints);
        };
        pictures << timeOf(1, [&] { waitForPicture(user, [&] { letters << timeOf(1, typeLetter); }); });
    }
    return {medianOf(letters), medianOf(pictures)};
}

/// From a click on the tab until it holds the whole plan of a FILTER by a list of so many values.
qint64 timePlanText(const QTemporaryDir& folder, int values) {
    QStringList list;
    for (int value = 0; value < values; ++value)
        list << toText(value);
    const QString script = folder.filePath("list.pig");
    must(
        writeFile(script, phrase("a = LOAD 'in' AS (k:int);\nb = FILTER a BY k IN (%1);\nSTORE b INTO 'out';\n",
                                 list.join(", "))
                              .toUtf8()));
    QList<qint64> times;
    for (int turn = 0; turn < 3; ++turn) {
        const WindowDriver user;
        user.open(script);
        times << timeOf(1, [&] { user.showTab("Plan text"); });
    }
    return medianOf(times);
}

/// Both draw every stage. Pigscope also compiles the script, where `dot` gets the finished graph.
void printUnfoldedExport(const QTemporaryDir& folder, const QString& script) {
    const auto exportTo = [&](const QString& name) {
        if (const ProgramRun run = runProgram({"export", script, "--unfold", "-o", folder.filePath(name)});
            run.status != 0)
            qFatal("%s", qPrintable(run.errors));
    };
    exportTo("plan.dot");
    const auto runDot = [&] {
        if (QProcess::execute("dot",
                              {"-Tsvg", folder.filePath("plan.dot"), "-o", folder.filePath("dot.svg")}) != 0)
            qFatal("dot failed");
    };
    printRatio({"`export --unfold` of plan-1000 to SVG", timeOf(3, [&] { exportTo("plan.svg"); })},
               {"`dot -Tsvg` on the same export as DOT", timeOf(3, runDot)});
}

void benchmarkWindow() {
    const QTemporaryDir folder;
    const auto scriptOf = [&](int blocks) {
        QString path = folder.filePath(phrase("plan-%1.pig", 5 * blocks));
        must(writeFile(path, wideScript(blocks).toUtf8()));
        return path;
    };
    printHolds(scriptOf(200));
    const WindowTimes small = timeWindow(scriptOf(20));
    const WindowTimes large = timeWindow(scriptOf(200));

    const TypingTimes typing = timeTyping(scriptOf(10));
    printRatio({"Opening plan-1000 to its first picture", large.opening}, {"plan-100", small.opening});
    printRatio({"Painting a pane of plan-1000", large.painting}, {"plan-100", small.painting});
    constexpr qint64 frame = 1'000'000 / 60;
    printRatio({"From a key to its letter on the screen, 50 statements", typing.letter},
               {"A frame at 60 Hz", frame});
    printRatio({"From a key to the new picture, 50 statements", typing.picture}, {"Two frames", 2 * frame});
    printRatio({"Filling the Plan text tab, a list of 20,000 values", timePlanText(folder, 20'000)},
               {"2,000 values", timePlanText(folder, 2'000)});
    printUnfoldedExport(folder, scriptOf(200));
}

} // namespace
} // namespace pigscope::test

int main(int argc, char** argv) {
    const pigscope::test::WatchedApplication application(argc, argv);
    pigscope::test::benchmarkWindow();
    return 0;
}
