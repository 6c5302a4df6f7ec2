#include "tests/driver/random_user.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QLoggingCategory>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QTabBar>
#include <QTest>
#include <QThread>
#include <QWindow>

namespace pigscope::test {
namespace {

Q_LOGGING_CATEGORY(movesLog, "pigscope.moves", QtWarningMsg)

QString nameOf(const QWidget& widget) {
    QString name =
        QString(widget.metaObject()->className()) + ' ' + widget.property("text").toString().left(30);
    for (const QWidget* each = &widget; each; each = each->parentWidget()) {
        if (!each->objectName().isEmpty() && !each->objectName().startsWith("qt_"))
            return name + " in " + each->objectName();
    }
    return name;
}

template <typename... Kinds>
QList<QWidget*> reachableIn(QWidget& window) {
    QList<QWidget*> widgets = window.findChildren<QWidget*>() << &window;
    widgets.removeIf([&](QWidget* widget) {
        return !(qobject_cast<Kinds*>(widget) || ...) || widget->window() != &window || !widget->isVisible() ||
               !widget->isEnabled() || widget->visibleRegion().isEmpty();
    });
    return widgets;
}

/// In full screen, the widgets may need more room than their window gets.
bool isOnScreen(const QWindow& window, QPoint point) {
    return QRect({}, window.size()).contains(point);
}

/// Events go to the window and not to a widget, so that Qt routes them as it does a user's.
void clickAt(const QPointer<QWindow>& window, QPoint point, Qt::MouseButton button = Qt::LeftButton,
             std::optional<QPoint> draggedTo = {}) {
    if (!isOnScreen(*window, point) || !isOnScreen(*window, draggedTo.value_or(point)))
        return;
    QTest::mousePress(window, button, {}, point);
    if (window && draggedTo)
        QTest::mouseMove(window, *draggedTo);
    // The press may have made the window smaller.
    if (const QPoint end = draggedTo.value_or(point); window)
        QTest::mouseRelease(window, button, {}, isOnScreen(*window, end) ? end : QPoint(1, 1));
}

void pressIn(QWidget& window, QKeyCombination keys) {
    // A menu may be gone before the key is up. It has the keyboard whichever window is named.
    QWidget* lasting =
        window.windowType() == Qt::Popup && window.parentWidget() ? window.parentWidget() : &window;
    QTest::keyClick(lasting->window()->windowHandle(), keys.key(), keys.keyboardModifiers());
}

void addLeaves(const QList<QAction*>& actions, QList<QAction*>& leaves) {
    for (QAction* action : actions) {
        if (action->menu())
            addLeaves(action->menu()->actions(), leaves);
        else
            leaves << action;
    }
}

} // namespace

RandomUser::RandomUser(const WindowDriver& driver, QStringList files, quint32 seed)
    : m_driver(driver), m_files(std::move(files)), m_seed(seed),
      m_loopLevel(QThread::currentThread()->loopLevel()) {
    // A timer does not fire inside its own slot, and one dialog may open another.
    QObject::connect(
        &m_attendant, &QTimer::timeout, &m_attendant, [this] { attend(); }, Qt::QueuedConnection);
    m_attendant.start(2);
}

void RandomUser::move() {
    using Move = void (RandomUser::*)();
    static const QList<std::pair<Move, int>> weights = {{&RandomUser::clickButton, 18},
                                                        {&RandomUser::clickInList, 16},
                                                        {&RandomUser::useMouseAnywhere, 14},
                                                        {&RandomUser::chooseFromMenu, 10},
                                                        {&RandomUser::pressShortcut, 10},
                                                        {&RandomUser::pressKey, 8},
                                                        {&RandomUser::typeWords, 3},
                                                        {&RandomUser::editScript, 8},
                                                        {&RandomUser::run, 5},
                                                        {&RandomUser::openFile, 3},
                                                        {&RandomUser::changeFileOnDisk, 1},
                                                        {&RandomUser::resizeWindow, 1},
                                                        {&RandomUser::pause, 12}};
    // What a move draws depends on timing. With a seed for each, the next one does not.
    m_random.seed(m_seed * 100'003 + m_moveCount++);
    if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
        answer(*dialog);
    QList<Move> choices;
    for (const auto& [each, weight] : weights)
        choices << QList<Move>(weight, each);
    (this->*oneOf(choices))();
    QTest::qWait(0);
}

void RandomUser::letGo() {
    while (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    for (QDialog* dialog : m_driver.window().findChildren<QDialog*>())
        dialog->reject();
    // The size of text in a presentation is the application's, and would outlast the window.
    for (const char* name : {"play", "presentation"}) {
        if (auto* action = m_driver.window().findChild<QAction*>(name); action->isChecked())
            action->trigger();
    }
    m_driver.window().activateWindow();
}

void RandomUser::note(const QString& move) {
    m_moves << move;
    qCDebug(movesLog).noquote() << m_moveCount << move;
}

QWidget& RandomUser::front() {
    if (QWidget* popup = QApplication::activePopupWidget())
        return *popup;
    QWidget* window =
        QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_driver.window();
    // The keys can reach Quit.
    window->show();
    // With no window manager, nothing else hands the keys back.
    if (!window->isActiveWindow()) {
        window->activateWindow();
        QCoreApplication::processEvents();
    }
    return *window;
}

QPoint RandomUser::pointIn(const QWidget& widget) {
    const QRect seen = widget.visibleRegion().boundingRect();
    return widget.mapTo(widget.window(), seen.topLeft() + QPoint(below(seen.width()), below(seen.height())));
}

/// Each menu has the same chance, however long it is.
QAction* RandomUser::someAction(const QList<QAction*>& actions) {
    QList<QAction*> offered = actions;
    offered.removeIf([](const QAction* action) {
        return !action->isEnabled() || !action->isVisible() || action->isSeparator() ||
               action->objectName() == "quit";
    });
    QAction* action = oneOf(offered);
    return action && action->menu() ? someAction(action->menu()->actions()) : action;
}

void RandomUser::clickButton() {
    if (const QWidget* button = oneOf(reachableIn<QAbstractButton, QComboBox>(front()))) {
        note("click " + nameOf(*button));
        const QRect seen = button->visibleRegion().boundingRect();
        clickAt(button->window()->windowHandle(),
                button->mapTo(button->window(),
                              QPoint(seen.left() + std::min(seen.width() / 2, 10), seen.center().y())));
    } else {
        useMouseAnywhere();
    }
}

void RandomUser::clickInList() {
    QWidget* list = oneOf(reachableIn<QAbstractItemView, QTabBar, QAbstractSlider, PlanCanvas, QMenu>(front()));
    if (!list)
        return;
    QPoint point = pointIn(*list);
    if (const auto* tabs = qobject_cast<QTabBar*>(list); tabs && tabs->count() > 0)
        point = tabs->mapTo(tabs->window(), tabs->tabRect(below(tabs->count())).center());
    note(QString("click %1 at %2,%3").arg(nameOf(*list)).arg(point.x()).arg(point.y()));
    clickAt(list->window()->windowHandle(), point);
}

void RandomUser::useMouseAnywhere() {
    QWidget& top = front();
    const QPointer<QWindow> window = top.windowHandle();
    QList<QWidget*> widgets = reachableIn<QWidget>(top);
    // The menu bar would lead to Quit.
    widgets.removeIf([](QWidget* widget) { return qobject_cast<QMenuBar*>(widget) != nullptr; });
    const QWidget* widget =
        below(2) == 0 ? oneOf(widgets) : top.childAt(below(top.width()), below(top.height()));
    if (!widgets.contains(widget))
        return;
    const QPoint point = pointIn(*widget);
    const QPoint other = pointIn(*widget);
    if (qobject_cast<QMenuBar*>(top.childAt(point)) || !isOnScreen(*window, point))
        return;
    const QStringList ways = {"click", "click", "double-click", "right-click", "drag", "wheel", "point at"};
    const QString way = oneOf(ways);
    note(QString("%1 %2 at %3,%4").arg(way, nameOf(*widget)).arg(point.x()).arg(point.y()));
    if (way == "double-click" && top.windowType() != Qt::Popup) {
        QTest::mouseDClick(window, Qt::LeftButton, {}, point);
    } else if (way == "wheel") {
        QWheelEvent wheel(point, window->mapToGlobal(point), {}, {0, 120 * (below(9) - 4)}, Qt::NoButton,
                          below(2) == 0 ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(window, &wheel);
    } else if (way == "point at") {
        QTest::mouseMove(window, point);
    } else {
        clickAt(window, point, way == "right-click" ? Qt::RightButton : Qt::LeftButton,
                way == "drag" ? std::optional(other) : std::nullopt);
    }
}

void RandomUser::chooseFromMenu() {
    if (&front() != &m_driver.window())
        return pressKey();
    QAction* action = someAction(m_driver.window().menuBar()->actions());
    const QList<QObject*> places = action ? action->associatedObjects() : QList<QObject*>();
    if (auto* menu = qobject_cast<QMenu*>(places.value(0))) {
        note("choose " + action->text());
        menu->popup({});
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
    }
}

void RandomUser::pressShortcut() {
    QList<QAction*> actions;
    addLeaves(m_driver.window().menuBar()->actions(), actions);
    actions.removeIf([](const QAction* action) { return action->shortcut().isEmpty(); });
    const QKeySequence keys = someAction(actions)->shortcut();
    note("press " + keys.toString());
    pressIn(front(), keys[0]);
}

void RandomUser::pressKey() {
    const auto key =
        oneOf<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right, Qt::Key_Tab,
                        Qt::Key_Return, Qt::Key_Space, Qt::Key_Escape, Qt::Key_Backspace, Qt::Key_Delete,
                        Qt::Key_Home, Qt::Key_End, Qt::Key_PageDown, Qt::Key_PageUp});
    const QKeyCombination keys(below(6) == 0 ? Qt::ShiftModifier : Qt::NoModifier, key);
    for (int times = 1 + below(3); times > 0; --times) {
        note("press " + QKeySequence(keys).toString());
        pressIn(front(), keys);
    }
}

void RandomUser::typeWords() {
    if (QWidget* field = oneOf(reachableIn<QLineEdit>(front())))
        field->setFocus();
    const auto words = oneOf<QString>({"uid", "web", "Package", "2", "-1", "x = ", "COUNT(", "$p", "'", "<b>"});
    note("type " + words);
    for (const QChar letter : words) {
        front();
        QTest::keyClick(m_driver.window().windowHandle(), letter.toLatin1());
    }
}

/// Mostly so that the script still compiles, and a new plan comes.
void RandomUser::editScript() {
    const Workspace* tab = m_driver.window().current();
    const QPointer<QPlainTextEdit> editor = tab ? tab->findChild<QPlainTextEdit*>("source") : nullptr;
    if (&front() != &m_driver.window() || !editor || !editor->isVisible() || editor->isReadOnly())
        return;
    const QString alias = editor->toPlainText().section(" = ", -2, -2).section('\n', -1).trimmed();
    const QString line =
        oneOf<QString>({"z = LIMIT @ 2; DUMP z;", "z = GROUP @ BY $0; DUMP z;", "z = UNION @, @; DUMP z;",
                        "z = ORDER @ BY $0; DUMP z;", "SET default_parallel 3;", "DUMP @;", "-- a note"})
            .replace('@', alias);
    note("add the line " + line);
    editor->setFocus();
    editor->moveCursor(QTextCursor::End);
    QTest::keyClick(editor, Qt::Key_Return);
    for (const QChar letter : line) {
        if (editor)
            QTest::keyClick(editor, letter.toLatin1());
    }
}

void RandomUser::run() {
    note("press Ctrl+R");
    pressIn(front(), Qt::CTRL | Qt::Key_R);
}

void RandomUser::openFile() {
    const QString file = oneOf(m_files);
    note("open " + QFileInfo(file).fileName());
    m_driver.window().openFile(file);
}

void RandomUser::changeFileOnDisk() {
    Workspace* tab = m_driver.window().current();
    if (!tab || !m_files.contains(tab->document().path()) || !tab->document().isScript())
        return;
    note("change the file on disk");
    writeText(tab->document().path(), "-- changed\n" + tab->document().savedText());
}

void RandomUser::resizeWindow() {
    const QSize size(640 + below(1000), 400 + below(600));
    note(QString("resize to %1,%2").arg(size.width()).arg(size.height()));
    m_driver.window().resize(size);
}

void RandomUser::pause() {
    const bool waitsItOut = below(3) == 0;
    note(waitsItOut ? "wait" : "pause");
    if (waitsItOut)
        std::ignore = QTest::qWaitFor([this] { return !m_driver.window().isBusy(); });
    else
        QTest::qWait(below(30));
}

void RandomUser::attend() {
    const int level = QThread::currentThread()->loopLevel();
    if (level <= m_loopLevel)
        return;
    const QScopedValueRollback attended(m_loopLevel, level);
    if (const QPointer<QWidget> popup = QApplication::activePopupWidget()) {
        clickInList();
        if (popup)
            popup->close();
    } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
        answer(*dialog);
    }
}

void RandomUser::answer(QDialog& dialog) {
    note("answer " + dialog.windowTitle());
    const QPointer<QDialog> open = &dialog;
    if (auto* files = qobject_cast<QFileDialog*>(&dialog); files && below(4) > 0) {
        const QString path =
            files->acceptMode() == QFileDialog::AcceptSave
                ? m_driver.file(QString("saved-%1.%2").arg(m_moves.size()).arg(files->defaultSuffix()))
            : files->fileMode() == QFileDialog::Directory ? QFileInfo(m_files.first()).path()
                                                          : oneOf(m_files);
        note("name " + QFileInfo(path).fileName());
        files->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        dialog.accept();
    } else if (dialog.findChildren<QLineEdit*>().isEmpty()) {
        // Long enough for what is in flight to arrive behind the dialog.
        QTest::qWait(below(2) * below(60));
        for (int clicks = 0; clicks < 6 && open && open->isVisible(); ++clicks)
            clickButton();
    }
    while (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    if (open && open->isVisible())
        open->reject();
}

} // namespace pigscope::test
