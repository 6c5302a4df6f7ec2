#pragma once

#include "tests/driver/window_driver.h"

#include <QRandomGenerator>
#include <QTimer>

namespace pigscope::test {

/// Clicks and types at random, and seldom waits for the window. It knows no panel by name, so it tries new ones
/// too. It opens and saves only in the driver's folder, and agrees to no dialog that has a field for a path or
/// a program. `QT_LOGGING_RULES=pigscope.moves.debug=true` prints each move before it is made.
class RandomUser {
public:
    /// `files` are those that it may open and change.
    RandomUser(const WindowDriver& driver, QStringList files, quint32 seed);

    void move();
    /// Closes menus and dialogs, stops what plays, and ends a presentation.
    void letGo();
    [[nodiscard]] const QStringList& moves() const { return m_moves; }

private:
    int below(qsizetype count) { return static_cast<int>(m_random.bounded(count)); }

    template <typename T>
    T oneOf(const QList<T>& items) {
        return items.isEmpty() ? T() : items[below(items.size())];
    }

    void note(const QString& move);
    /// The menu, dialog or window that a user could reach now.
    QWidget& front();
    QPoint pointIn(const QWidget& widget);
    QAction* someAction(const QList<QAction*>& actions);

    void clickButton();
    void clickInList();
    void useMouseAnywhere();
    void chooseFromMenu();
    void pressShortcut();
    void pressKey();
    void typeWords();
    void editScript();
    void run();
    void openFile();
    void changeFileOnDisk();
    void resizeWindow();
    void pause();

    /// A modal dialog does not return to the move that opened it, so a timer answers it.
    void attend();
    void answer(QDialog& dialog);

    const WindowDriver& m_driver;
    QStringList m_files;
    quint32 m_seed;
    quint32 m_moveCount = 0;
    QRandomGenerator m_random;
    QStringList m_moves;
    QTimer m_attendant;
    /// Event loops up to this depth are looked after.
    int m_loopLevel;
};

} // namespace pigscope::test
