#include "app/window/presentation.h"

#include "app/learn/lesson_player.h"
#include "app/window/main_window.h"
#include "app/window/paging.h"
#include "app/workspace/tool_bar.h"
#include "views/panels/banner.h"
#include "views/panels/drawer.h"
#include "views/shuffle/shuffle_player.h"
#include "views/sidebar/sidebar.h"
#include "views/style/application_style.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QTabBar>
#include <QTabWidget>
#include <QWindow>

#include <cmath>

namespace pigscope {
namespace {

/// A projector with more pixels has no larger a screen, so the text grows with them.
qreal scaleForRoom(QSize screen) {
    const qreal room = std::min(screen.width() / 1280.0, screen.height() / 720.0);
    return 1.3 * std::sqrt(std::clamp(room, 1.0, 2.0));
}

bool changesStage(const QObject* watched, QEvent::Type event) {
    if (event == QEvent::ShowToParent || event == QEvent::HideToParent)
        return qobject_cast<const Banner*>(watched) != nullptr;
    return (event == QEvent::Show || event == QEvent::Hide) &&
           (qobject_cast<const Workspace*>(watched) || qobject_cast<const ShufflePlayer*>(watched));
}

} // namespace

Presentation::Presentation(MainWindow& window, QTabWidget& tabs, LessonPlayer& lessons,
                           const Surroundings& surroundings)
    : QObject(&window), m_window(window), m_tabs(tabs), m_lessons(lessons), m_surroundings(surroundings),
      m_hint(plainLabel("Page Down and Page Up step  ·  Escape leaves  ·  The menus are at the top edge",
                        TextRole::Body, &window)) {
    m_hint->setObjectName("presentationHint");
    m_hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_hint->hide();
    m_hintTime.setSingleShot(true);
    m_hintTime.setInterval(std::chrono::seconds(4));
    connect(&m_hintTime, &QTimer::timeout, m_hint, &QWidget::hide);
    m_statusWatch.setInterval(std::chrono::seconds(1));
    connect(&m_statusWatch, &QTimer::timeout, this, &Presentation::showStatusIfNeeded);
    connect(surroundings.actions.presentation, &QAction::toggled, this, &Presentation::setOn);
}

void Presentation::setOn(bool isOn) {
    Preferences& preferences = m_surroundings.preferences;
    setUiScale(isOn ? scaleForRoom(m_window.screen()->size()) : 1);
    if (isOn) {
        m_usualPanels = std::exchange(preferences.panels, {.isDrawerFolded = true});
        m_wasFullScreen = m_window.isFullScreen();
        m_window.statusBar()->clearMessage();
        qApp->installEventFilter(this);
        m_statusWatch.start();
        m_hintTime.start();
    } else {
        preferences.panels = m_usualPanels;
        qApp->removeEventFilter(this);
        m_statusWatch.stop();
    }
    showMenus(!isOn);
    m_window.statusBar()->setVisible(!isOn);
    m_tabs.setTabBarAutoHide(!isOn);
    m_tabs.tabBar()->setVisible(!isOn && m_tabs.count() > 1);
    applyAppearance(preferences.appearance);
    m_window.setWindowState(m_window.windowState().setFlag(Qt::WindowFullScreen, isOn || m_wasFullScreen));
    clearStages();
    if (m_window.current())
        m_window.current()->arrange();
    m_hint->setVisible(isOn);
    placeHint();
}

/// A lesson leads by itself, and the player has controls of its own and needs all the room.
void Presentation::clearStages() {
    const bool isOn = m_surroundings.actions.presentation->isChecked();
    for (const Workspace* tab : m_tabs.findChildren<Workspace*>()) {
        const QWidget* player = tab->page(Page::Shuffle);
        const bool plays = isOn && player && player->isVisibleTo(tab);
        const bool teaches = isOn && tab->role() == TabRole::Lesson;
        tab->panels().toolBar->setHidden(plays || teaches);
        tab->panels().texts->setHidden(plays);
        // The sidebar shares its column with the tab's messages.
        tab->panels().sidebar->parentWidget()->setHidden(plays && !teaches && tab->panels().banner->isHidden());
    }
}

void Presentation::placeHint() {
    m_hint->adjustSize();
    m_hint->move((m_window.width() - m_hint->width()) / 2, m_window.height() - 2 * m_hint->height());
    m_hint->raise();
}

/// A hidden menu bar would take its shortcuts with it, so it only gives up its height.
void Presentation::showMenus(bool areShown) {
    m_window.menuBar()->setMaximumHeight(areShown ? QWIDGETSIZE_MAX : 0);
}

/// Long work must still show its progress and its way to cancel.
void Presentation::showStatusIfNeeded() {
    const bool isLong = std::exchange(m_wasBusy, m_window.isBusy()) && m_wasBusy;
    m_window.statusBar()->setVisible(isLong || !m_window.statusBar()->currentMessage().isEmpty());
}

bool Presentation::takeKey(const QWidget& receiver, const QKeyEvent& key) {
    if (receiver.window() != &m_window || (key.modifiers() & ~Qt::KeypadModifier))
        return false;
    m_hint->hide();
    if (key.key() == Qt::Key_PageDown || key.key() == Qt::Key_PageUp) {
        if (m_window.current())
            turnPage(*m_window.current(), m_lessons, key.key() == Qt::Key_PageDown ? 1 : -1);
        return m_window.current() != nullptr;
    }
    // Where text is typed, Escape first closes a search or a list of completions. If not, it comes by again.
    const bool leaves = key.key() == Qt::Key_Escape && !receiver.testAttribute(Qt::WA_InputMethodEnabled) &&
                        !m_window.menuBar()->hasFocus();
    if (leaves)
        m_surroundings.actions.presentation->setChecked(false);
    return leaves;
}

bool Presentation::eventFilter(QObject* watched, QEvent* event) {
    const QMenuBar* menus = m_window.menuBar();
    if (event->type() == QEvent::KeyPress && watched->isWidgetType())
        return takeKey(*static_cast<QWidget*>(watched), *static_cast<QKeyEvent*>(event));
    if (changesStage(watched, event->type()))
        QMetaObject::invokeMethod(this, &Presentation::clearStages, Qt::QueuedConnection);
    if (event->type() == QEvent::Resize && watched == &m_window)
        placeHint();
    if ((event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) && watched == menus)
        showMenus(event->type() == QEvent::FocusIn || QApplication::activePopupWidget());
    if (event->type() == QEvent::MouseMove && watched == m_window.windowHandle() &&
        !QApplication::activePopupWidget())
        showMenus(static_cast<QMouseEvent*>(event)->position().y() <= menus->height() + 2 || menus->hasFocus());
    return false;
}

} // namespace pigscope
