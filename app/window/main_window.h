#pragma once

#include "app/window/opener.h"
#include "app/window/tab_builder.h"
#include "app/workspace/workspace.h"

#include <QMainWindow>
#include <QPointer>

class QMimeData;

namespace pigscope {

class FolderCheck;
class LessonPlayer;
class StartPage;
class StatusBar;

/// The menus, the status bar and the tabs: the start page, and a workspace for each document.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(QSettings& settings, const LayoutHelper& helper, InspectOptions options = {});
    Q_DISABLE_COPY_MOVE(MainWindow)
    ~MainWindow() override;

    /// Brings the file's tab to the front if it is open already. A folder is checked.
    void openFile(const QString& path);
    void openText(const SourceText& source) { m_opener.openText(source); }

    /// For the tabs that open from now on.
    void setFeatures(const QList<FeatureMaker>& features) { m_surroundings.features = features; }
    /// Adds a tab, in front.
    Workspace* addWorkspace(const OpenedInput& input, TabRole role = TabRole::Document);
    /// Without a question.
    void removeWorkspace(Workspace* workspace);

    /// Null while the start page is in front.
    [[nodiscard]] Workspace* current() const;
    [[nodiscard]] bool isBusy() const { return static_cast<bool>(activity()); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void connectActions();
    void connectSettings();
    void connectParts();
    void openMimeData(const QMimeData* data, const QString& name);
    void takeOpened(const OpenedInput& input, const QString& file);
    void showOpened(std::unique_ptr<Workspace> tab, const QString& file);
    /// The parent of every tab's page.
    [[nodiscard]] QWidget* tabHome() const;
    Workspace* addTab(std::unique_ptr<Workspace> tab);
    void offerChoice(const OpenedInput& text, const QStringList& plans);
    void checkFolder(const QString& folder);
    void compareTwoFiles();
    /// If the file in front was opened for that.
    void startComparison(const QString& file);
    void pairLogs();
    void remember(const QString& file);
    /// False if the file has no tab.
    bool showTabOf(const QString& path);
    void showStartPage();
    void closeTab(int index);
    void bindCurrent();
    void showStatus();
    void showRecentFiles();
    [[nodiscard]] QList<Workspace*> workspaces() const;
    [[nodiscard]] FolderCheck* currentFolder() const;
    [[nodiscard]] Activity activity() const;

    QSettings& m_settings;
    Preferences m_preferences;
    Actions m_actions;
    Surroundings m_surroundings;
    Opener m_opener;
    TabBuilder m_builder{m_surroundings};
    Banner* m_banner;
    QTabWidget* m_tabs;
    StartPage* m_start;
    StatusBar* m_statusBar;
    LessonPlayer* m_lessons = nullptr;
    /// By the path of a file that is being opened, the one that it is to be compared with.
    QHash<QString, QString> m_comparisons;
    QPointer<Workspace> m_bound;
    std::unique_ptr<Binding> m_binding;
};

} // namespace pigscope
