#include "app/window/main_window.h"

#include "app/dialogs/dialogs.h"
#include "app/document/drafts.h"
#include "app/learn/lesson_player.h"
#include "app/window/folder_check.h"
#include "app/window/log_pairing.h"
#include "app/window/presentation.h"
#include "app/window/status_bar.h"
#include "core/base/wording.h"
#include "views/panels/banner.h"
#include "views/start/start_page.h"
#include "views/style/application_style.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QCloseEvent>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace pigscope {
namespace {

QString editedMark(const Document& document) {
    return document.isModified() ? " •" : "";
}

/// The window manager's frame comes on top of this, and must fit on the screen too.
QRect firstPlaceOn(const QRect& screen) {
    QRect place({}, QSize(1440, 900).boundedTo(screen.size() - QSize(16, 64)));
    place.moveCenter(screen.center() + QPoint(0, 16));
    return place;
}

} // namespace

MainWindow::MainWindow(QSettings& settings, const LayoutHelper& helper, InspectOptions options)
    : m_settings(settings), m_preferences(Preferences::load(settings)),
      m_actions(menuBar()), m_surroundings{m_actions, m_preferences, helper,
                                           QFileInfo(settings.fileName()).dir().filePath("drafts")},
      m_opener(std::move(options)), m_banner(new Banner), m_tabs(new QTabWidget), m_start(new StartPage(this)),
      m_statusBar(new StatusBar) {
    applyAppearance(m_preferences.appearance);
    setWindowIcon(QIcon(":/resources/icons/pigscope.svg"));
    setAcceptDrops(true);
    if (!restoreGeometry(m_preferences.geometry))
        setGeometry(firstPlaceOn(screen()->availableGeometry()));

    m_tabs->setObjectName("documents");
    m_tabs->setAccessibleName("Documents");
    m_tabs->setDocumentMode(true);
    m_tabs->setTabBarAutoHide(true);
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    m_tabs->tabBar()->setDrawBase(false);
    m_tabs->tabBar()->setExpanding(false);
    setStatusBar(m_statusBar);
    setCentralWidget(new QWidget);
    auto* centre = new QVBoxLayout(centralWidget());
    centre->setContentsMargins({});
    centre->setSpacing(0);
    centre->addWidget(m_banner);
    centre->addWidget(m_tabs, 1);

    m_lessons = new LessonPlayer(*this, m_surroundings);
    new Presentation(*this, *m_tabs, *m_lessons, m_surroundings);
    connectActions();
    connectSettings();
    connectParts();
    showRecentFiles();
    showStartPage();
    for (const QString& draft : abandonedDrafts(m_surroundings.draftsFolder))
        m_opener.openDraft(draft);
}

// The tabs refer to the actions and the preferences, which would otherwise go first.
MainWindow::~MainWindow() {
    m_actions.presentation->setChecked(false);
    m_tabs->disconnect(this);
    m_binding.reset();
    delete m_lessons;
    qDeleteAll(workspaces());
}

void MainWindow::connectActions() {
    const auto on = [this](QAction* action, auto effect) {
        connect(action, &QAction::triggered, this, effect);
    };
    const auto turnBy = [this](int tabs) {
        m_tabs->setCurrentIndex((m_tabs->currentIndex() + tabs + m_tabs->count()) % m_tabs->count());
    };
    on(m_actions.newScript, [this] { openText({"Untitled.pig", {}}); });
    on(m_actions.open, [this] {
        for (const QString& path :
             askForFilesToOpen(this, current() ? current()->document().path() : QString()))
            openFile(path);
    });
    on(m_actions.checkFolder, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, "Check a Folder"); !folder.isEmpty())
            checkFolder(folder);
    });
    on(m_actions.compareTwoFiles, &MainWindow::compareTwoFiles);
    on(m_actions.paste, [this] { openMimeData(QGuiApplication::clipboard()->mimeData(), "Pasted text"); });
    on(m_actions.startPage, &MainWindow::showStartPage);
    on(m_actions.close, [this] { closeTab(m_tabs->currentIndex()); });
    on(m_actions.quit, &QWidget::close);
    on(m_actions.nextTab, [turnBy] { turnBy(1); });
    on(m_actions.previousTab, [turnBy] { turnBy(-1); });
    on(m_actions.shortcuts, [this] { showShortcuts(menuBar()); });
    on(m_actions.about, [this] { showAbout(this); });
}

void MainWindow::connectSettings() {
    const auto remember = [this](QAction* action, bool& preference) {
        action->setChecked(preference);
        connect(action, &QAction::toggled, this, [&preference](bool checked) { preference = checked; });
    };
    remember(m_actions.animates, m_preferences.animates);
    remember(m_actions.showsMinimap, m_preferences.showsMinimap);
    remember(m_actions.showsIds, m_preferences.showsIds);
    remember(m_actions.foldsRepeats, m_preferences.foldsRepeats);
    remember(m_actions.hidesIdlePasses, m_preferences.hidesIdlePasses);
    m_actions.appearances->actions().at(static_cast<int>(m_preferences.appearance))->setChecked(true);
    connect(m_actions.appearances, &QActionGroup::triggered, this, [this](QAction* chosen) {
        m_preferences.appearance = static_cast<Appearance>(m_actions.appearances->actions().indexOf(chosen));
        applyAppearance(m_preferences.appearance);
    });
}

void MainWindow::connectParts() {
    connect(&m_opener, &Opener::opened, this, &MainWindow::takeOpened);
    connect(&m_opener, &Opener::foundSeveral, this, &MainWindow::offerChoice);
    connect(m_lessons, &LessonPlayer::busyChanged, this, &MainWindow::showStatus);
    connect(m_lessons, &LessonPlayer::failed, this,
            [this](const Diagnostic& error) { m_banner->showError(error); });
    connect(m_lessons, &LessonPlayer::progressed, this, [this] { m_preferences.save(m_settings); });
    connect(m_lessons, &LessonPlayer::foundFaults, m_banner, &Banner::showFaults);
    connect(m_lessons, &LessonPlayer::tabWanted, m_tabs, &QTabWidget::setCurrentWidget);
    connect(m_start, &StartPage::lessonChosen, m_lessons, &LessonPlayer::resume);
    connect(&m_opener, &Opener::failed, this, [this](const Diagnostic& error) { m_banner->showError(error); });
    connect(&m_opener, &Opener::busyChanged, this, &MainWindow::showStatus);
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::bindCurrent);
    connect(m_tabs, &QTabWidget::tabCloseRequested, this, &MainWindow::closeTab);
    connect(m_start, &StartPage::openRequested, m_actions.open, &QAction::trigger);
    connect(m_start, &StartPage::folderRequested, m_actions.checkFolder, &QAction::trigger);
    connect(m_start, &StartPage::newScriptRequested, m_actions.newScript, &QAction::trigger);
    connect(m_start, &StartPage::fileChosen, this, &MainWindow::openFile);
    connect(m_statusBar, &StatusBar::progressWanted, this, &MainWindow::showStatus);
    connect(m_statusBar, &StatusBar::cancelRequested, this, [this] {
        m_opener.cancel();
        m_builder.cancel();
        m_lessons->cancel();
        showStatus();
        if (current())
            current()->cancelWork();
        if (currentFolder())
            currentFolder()->cancel();
    });
}

void MainWindow::compareTwoFiles() {
    const QString first =
        askForFile(this, "Compare: the First File", current() ? current()->document().path() : QString());
    const QString second = first.isEmpty() ? first : askForFile(this, "Compare: the Second File", first);
    if (second.isEmpty())
        return;
    const bool isOpen = showTabOf(second);
    openFile(second);
    m_comparisons[second] = first;
    if (isOpen)
        startComparison(second);
}

void MainWindow::startComparison(const QString& file) {
    if (const QString other = m_comparisons.take(file); !other.isEmpty() && current())
        emit current()->fileComparisonWanted(other);
}

void MainWindow::openFile(const QString& path) {
    m_comparisons.remove(path);
    m_banner->hide();
    if (QFileInfo(path).isDir())
        checkFolder(path);
    else if (!showTabOf(path))
        m_opener.openFile(path);
}

void MainWindow::checkFolder(const QString& folder) {
    const QString path = QDir(folder).absolutePath();
    const QList<FolderCheck*> open = m_tabs->findChildren<FolderCheck*>();
    const auto same = std::ranges::find(open, path, &FolderCheck::folder);
    FolderCheck* check = same != open.end() ? *same : new FolderCheck(path, m_opener.options());
    if (same == open.end()) {
        connect(check, &FolderCheck::fileChosen, this, &MainWindow::openFile);
        connect(check, &FolderCheck::busyChanged, this, &MainWindow::showStatus);
        connect(check, &FolderCheck::checked, this, [this, path](qsizetype scripts) {
            m_preferences.recentNotes[path] = counted(scripts, "script");
        });
        m_tabs->addTab(check, withoutMnemonics(oneLine(QDir(path).dirName(), 40)) + '/');
    }
    m_tabs->setCurrentWidget(check);
    m_tabs->removeTab(m_tabs->indexOf(m_start));
    remember(path);
    check->start();
}

bool MainWindow::showTabOf(const QString& path) {
    for (Workspace* workspace : workspaces()) {
        // A file with several plans is opened again to get at another.
        const Document& open = workspace->document();
        if (!open.path().isEmpty() && QFileInfo(open.path()) == QFileInfo(path) && !open.options().plan) {
            m_tabs->setCurrentWidget(workspace);
            return true;
        }
    }
    return false;
}

void MainWindow::openMimeData(const QMimeData* data, const QString& name) {
    m_banner->hide();
    if (data && data->urls().value(0).isLocalFile()) {
        for (const QUrl& url : data->urls())
            openFile(url.toLocalFile());
    } else if (data && !data->text().isEmpty()) {
        openText({name, data->text()});
    } else {
        m_banner->showError(
            {{}, "There is no text to open. Copy a script, or what Pig's explain printed, and try again."});
    }
}

void MainWindow::takeOpened(const OpenedInput& input, const QString& file) {
    const Result<bool> isLaidOver = current() ? layPastedLogOver(*current(), input) : false;
    if (!isLaidOver)
        m_banner->showNotice(phrase("The log opens by itself, since it does not fit %1: %2",
                                    inQuotes(current()->document().title()), isLaidOver.error().message));
    else if (*isLaidOver)
        return;
    if (!input.savedText)
        return m_builder.build(input, tabHome(), [this, file](std::unique_ptr<Workspace> tab) {
            showOpened(std::move(tab), file);
        });
    // Recovered edits are safe only once a tab has them, so they do not wait their turn.
    addWorkspace(input);
    pairLogs();
    m_banner->showNotice(
        "Pigscope did not end in order last time. Your unsaved edits are back, and still unsaved.");
}

void MainWindow::showOpened(std::unique_ptr<Workspace> tab, const QString& file) {
    // The same file, or recovered edits of it, may have opened meanwhile.
    if (!showTabOf(tab->document().path()))
        addTab(std::move(tab));
    remember(file);
    pairLogs();
    startComparison(file);
    showStatus();
}

void MainWindow::offerChoice(const OpenedInput& text, const QStringList& plans) {
    bool chosen = false;
    const QString plan = QInputDialog::getItem(this, "Several Plans",
                                               "The text holds several plans. Open:", plans, 0, false, &chosen);
    if (chosen)
        m_opener.openPlan(text, static_cast<int>(plans.indexOf(plan)) + 1);
}

void MainWindow::pairLogs() {
    Workspace* paired = layRunsOverPlans(workspaces(), current());
    // A log was opened to be read with its script, which has the lines and the fixes.
    if (paired && m_comparisons.isEmpty())
        m_tabs->setCurrentWidget(paired);
}

void MainWindow::remember(const QString& file) {
    if (file.isEmpty() || file.startsWith(':'))
        return;
    m_preferences.addRecentFile(file);
    showRecentFiles();
}

QWidget* MainWindow::tabHome() const {
    return m_tabs->findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly);
}

Workspace* MainWindow::addWorkspace(const OpenedInput& input, TabRole role) {
    auto tab = std::make_unique<Workspace>(input, m_surroundings, role, tabHome());
    while (tab->buildNextPart()) {
    }
    return addTab(std::move(tab));
}

Workspace* MainWindow::addTab(std::unique_ptr<Workspace> tab) {
    Workspace* workspace = tab.release();
    connect(workspace, &Workspace::statusChanged, this, &MainWindow::showStatus);
    connect(workspace, &Workspace::reported, this,
            [this](const QString& news) { m_statusBar->showMessage(news, 6000); });
    connect(workspace, &Workspace::saved, this, [this](const QString& path) {
        m_statusBar->showMessage("Saved " + path, 6000);
        remember(path);
    });
    connect(workspace, &Workspace::openWanted, this, &MainWindow::openText);
    connect(workspace, &Workspace::explanationWanted, m_lessons, &LessonPlayer::explain);
    m_tabs->setCurrentIndex(m_tabs->addTab(workspace, {}));
    m_tabs->removeTab(m_tabs->indexOf(m_start));
    showStatus();
    return workspace;
}

void MainWindow::removeWorkspace(Workspace* workspace) {
    m_tabs->removeTab(m_tabs->indexOf(workspace));
    delete workspace;
    if (m_tabs->count() == 0)
        showStartPage();
}

void MainWindow::showStartPage() {
    if (m_tabs->indexOf(m_start) < 0)
        m_tabs->addTab(m_start, "Start");
    m_tabs->setCurrentWidget(m_start);
}

void MainWindow::closeTab(int index) {
    auto* workspace = qobject_cast<Workspace*>(m_tabs->widget(index));
    if (workspace && workspace->mayClose())
        removeWorkspace(workspace);
    else if (m_tabs->widget(index) == m_start && m_tabs->count() > 1)
        m_tabs->removeTab(index);
    else if (auto* folder = qobject_cast<FolderCheck*>(m_tabs->widget(index)))
        delete folder;
    if (m_tabs->count() == 0)
        showStartPage();
}

/// The panels keep their sizes from one tab to the next.
void MainWindow::bindCurrent() {
    if (m_binding && m_bound == current() && m_bound)
        return;
    m_binding.reset();
    m_binding = std::make_unique<Binding>(m_actions);
    m_bound = current();
    if (m_tabs->currentWidget() == m_start) {
        showRecentFiles();
        m_start->setCourse(m_lessons->course());
    }
    if (m_bound) {
        m_bound->arrange();
        m_bound->bind(*m_binding);
    }
    m_lessons->follow(m_bound);
    if (QWidget* page = m_tabs->currentWidget())
        page->setFocus();
    showStatus();
}

void MainWindow::showStatus() {
    for (Workspace* workspace : workspaces()) {
        const Document& document = workspace->document();
        const QString text = withoutMnemonics(oneLine(document.title(), 40)) + editedMark(document);
        // Setting a tab's text, even the same, paints the whole window again.
        if (m_tabs->tabText(m_tabs->indexOf(workspace)) != text)
            m_tabs->setTabText(m_tabs->indexOf(workspace), text);
        m_tabs->setTabToolTip(m_tabs->indexOf(workspace), plainToolTip(document.source().name));
    }
    setWindowTitle(current() ? current()->document().title() + editedMark(current()->document()) + " – Pigscope"
                             : "Pigscope");
    const QString lesson = m_lessons->summaryOf(current());
    m_statusBar->setSummary(current() && lesson.isEmpty() ? current()->summary() : lesson);
    m_statusBar->setActivity(activity());
}

void MainWindow::showRecentFiles() {
    QList<RecentFile> files;
    for (const QString& path : std::as_const(m_preferences.recentFiles))
        files << RecentFile{path, m_preferences.recentNotes.value(path)};
    m_start->setRecentFiles(files);
    m_actions.recentMenu->clear();
    m_actions.recentMenu->setEnabled(!m_preferences.recentFiles.isEmpty());
    for (const QString& path : std::as_const(m_preferences.recentFiles))
        m_actions.recentMenu->addAction(withoutMnemonics(oneLine(path, 120)), this,
                                        [this, path] { openFile(path); });
}

Workspace* MainWindow::current() const {
    return qobject_cast<Workspace*>(m_tabs->currentWidget());
}

QList<Workspace*> MainWindow::workspaces() const {
    QList<Workspace*> all;
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (auto* workspace = qobject_cast<Workspace*>(m_tabs->widget(index)))
            all << workspace;
    }
    return all;
}

FolderCheck* MainWindow::currentFolder() const {
    return qobject_cast<FolderCheck*>(m_tabs->currentWidget());
}

Activity MainWindow::activity() const {
    if (m_opener.isBusy() || m_builder.isBusy())
        return {Doing::Opening};
    if (currentFolder())
        return currentFolder()->activity();
    if (m_lessons->activity())
        return m_lessons->activity();
    return current() ? current()->activity() : Activity();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!std::ranges::all_of(workspaces(), &Workspace::mayClose))
        return event->ignore();
    m_actions.presentation->setChecked(false);
    m_preferences.geometry = saveGeometry();
    m_preferences.save(m_settings);
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Never a move: the file stays where it is.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openMimeData(event->mimeData(), "Dropped text");
}

} // namespace pigscope
