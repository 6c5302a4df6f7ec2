#pragma once

#include "app/window/preferences.h"

#include <QObject>
#include <QTimer>

class QKeyEvent;
class QLabel;
class QTabWidget;

namespace pigscope {

class LessonPlayer;
class MainWindow;
struct Surroundings;

/// The window for a projector: full screen, larger, without what only its user needs, and worked by a remote.
class Presentation : public QObject {
public:
    Presentation(MainWindow& window, QTabWidget& tabs, LessonPlayer& lessons, const Surroundings& surroundings);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setOn(bool isOn);
    void clearStages();
    void placeHint();
    void showMenus(bool areShown);
    void showStatusIfNeeded();
    /// Whether the key was one of the presentation's.
    bool takeKey(const QWidget& receiver, const QKeyEvent& key);

    MainWindow& m_window;
    QTabWidget& m_tabs;
    LessonPlayer& m_lessons;
    const Surroundings& m_surroundings;
    QLabel* m_hint;
    QTimer m_hintTime;
    QTimer m_statusWatch;
    bool m_wasBusy = false;
    bool m_wasFullScreen = false;
    /// What the panels go back to.
    PanelSizes m_usualPanels;
};

} // namespace pigscope
