#include "app/features/run/data_choice.h"

#include "app/workspace/tool_bar.h"
#include "app/workspace/workspace.h"
#include "core/base/wording.h"
#include "views/panels/banner.h"
#include "views/style/application_style.h"

#include <QFileDialog>
#include <QMenu>
#include <QToolButton>

#include <algorithm>

namespace pigscope {
namespace {

QString absoluteFolder(const QString& folder) {
    return QDir(folder).absolutePath();
}

} // namespace

std::optional<QString> betterFolder(const Plan& plan, const DataSource& data, const QStringList& folders) {
    const auto missingIn = [&](const QString& folder) {
        DataSource there = data;
        there.folder = folder;
        return std::ranges::count_if(resolveLoads(plan, there),
                                     [](const LoadResolution& load) { return !load.files; });
    };
    std::optional<QString> best;
    auto fewest = folders.isEmpty() ? 0 : missingIn(data.folder);
    for (const QString& folder : folders) {
        if (fewest == 0 || !QFileInfo(folder).isDir())
            continue;
        if (const auto missing = missingIn(folder); missing < fewest) {
            fewest = missing;
            best = folder;
        }
    }
    return best;
}

DataChoice::DataChoice(Workspace& workspace) : m_workspace(workspace), m_document(workspace.document()) {
    connect(workspace.panels().toolBar->dataButton(), &QToolButton::clicked, this, &DataChoice::showMenu);
    for (const auto changed : {&Document::settled, &Document::fileChanged, &Document::runModeChanged})
        connect(&m_document, changed, this, &DataChoice::showText);
    showText();
}

QString DataChoice::ownFolder() const {
    return QFileInfo(m_document.source().name).path();
}

QString DataChoice::nameOf(const QString& folder) const {
    if (folder.startsWith(':'))
        return "built-in files";
    const QString relative = QDir(absoluteFolder(ownFolder())).relativeFilePath(absoluteFolder(folder));
    const bool isBelow =
        !relative.isEmpty() && relative != "." && !relative.startsWith("..") && QDir::isRelativePath(relative);
    return isBelow ? "./" + oneLine(relative, 20) : oneLine(QDir(absoluteFolder(folder)).dirName(), 20) + '/';
}

QString DataChoice::text() const {
    return m_document.runMode() == RunMode::ExampleData ? "example rows" : filesText(m_document.data());
}

QString DataChoice::filesText(const DataSource& data) const {
    return nameOf(data.folder) +
           (data.replacements.isEmpty() ? QString() : " + " + counted(data.replacements.size(), "file"));
}

QStringList DataChoice::foldersToTry() const {
    if (const QString& named = m_document.options().data.folder; !named.isEmpty() && named != m_found)
        return {};
    QStringList folders = {ownFolder()};
    for (const char* usual : {"data", "sample", "samples"})
        folders << QDir(ownFolder()).filePath(usual);
    folders << m_workspace.surroundings().preferences.dataFolder;
    folders.removeAll(QString());
    return folders;
}

QString DataChoice::located(const QString& typed) const {
    const auto isIn = [&](const QString& folder) {
        const QFileInfo file(QDir(folder).filePath(typed));
        return file.exists() || !file.dir().entryList({file.fileName()}).isEmpty();
    };
    return typed.isEmpty() || isIn(m_document.data().folder) || !isIn(ownFolder())
               ? typed
               : QDir(ownFolder()).absoluteFilePath(typed);
}

void DataChoice::adoptFound(const QString& folder) {
    m_found = folder;
    m_document.changeOptions([&](InspectOptions& options) { options.data.folder = folder; });
    emit m_workspace.reported(
        phrase("Took %1, which has more of the script's files", QDir::toNativeSeparators(folder)));
}

void DataChoice::askForFolder() {
    const QString folder =
        QFileDialog::getExistingDirectory(&m_workspace, "The Folder with the Data", m_document.data().folder);
    if (folder.isEmpty())
        return;
    m_workspace.surroundings().preferences.dataFolder = folder;
    useFolder(folder);
}

void DataChoice::useFolder(const QString& folder) {
    m_found.clear();
    m_document.changeOptions([&](InspectOptions& options) { options.data.folder = folder; });
    m_document.setRunMode(RunMode::Whole);
}

void DataChoice::showText() {
    QToolButton* button = m_workspace.panels().toolBar->dataButton();
    button->setText(withoutMnemonics("Data: " + text()) + " ▾");
    button->setAccessibleName("Data: " + text());
    button->setToolTip(plainToolTip("LOADs are looked for in " +
                                    QDir::toNativeSeparators(absoluteFolder(m_document.data().folder))));
}

void DataChoice::showMenu() {
    QToolButton* button = m_workspace.panels().toolBar->dataButton();
    auto* menu = new QMenu(button);
    menu->setObjectName("dataMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    const auto add = [&](const QString& name, const QString& text, const std::function<void()>& act) {
        QAction* action = menu->addAction(withoutMnemonics(text));
        action->setObjectName(name);
        connect(action, &QAction::triggered, this, act, Qt::QueuedConnection);
        return action;
    };

    const bool makesUp = m_document.runMode() == RunMode::ExampleData;
    const QString current = absoluteFolder(m_document.data().folder);
    QStringList listed;
    const auto addFolder = [&](const QString& name, const QString& role, const QString& folder) {
        if (folder.isEmpty() || listed.contains(absoluteFolder(folder)))
            return;
        listed << absoluteFolder(folder);
        QAction* action = add(name, nameOf(folder) + role, [this, folder] { useFolder(folder); });
        action->setToolTip(plainToolTip(QDir::toNativeSeparators(listed.last())));
        action->setCheckable(true);
        action->setChecked(!makesUp && listed.last() == current);
    };
    addFolder("ownFolder", m_document.isOnDisk() ? " (beside the file)" : "", ownFolder());
    addFolder("presentFolder", {}, current);
    addFolder("lastFolder", " (chosen last)", m_workspace.surroundings().preferences.dataFolder);
    QAction* examples = add("exampleRows", "Example rows for what is missing", [this, makesUp] {
        m_document.setRunMode(makesUp ? RunMode::Whole : RunMode::ExampleData);
    });
    examples->setCheckable(true);
    examples->setChecked(makesUp);
    menu->addSeparator();
    add("anotherFolder", "Another folder…", [this] { askForFolder(); });
    add("eachLoad", "A file for each LOAD…", [this] { emit filesRequested(); });
    add("saveExamples", "Save the example rows…", [this] {
        saveExamples();
    })->setEnabled(makesUp && m_examples);
    menu->popup(button->mapToGlobal(QPoint(0, button->height() + 2)));
}

void DataChoice::saveExamples() {
    const QString folder = QFileDialog::getExistingDirectory(&m_workspace, "Save the Example Rows Under",
                                                             m_document.data().folder);
    if (folder.isEmpty() || !m_examples)
        return;
    if (const Result<QStringList> saved = m_examples->save(folder))
        emit m_workspace.reported(phrase("Saved %1 under %2", counted(saved->size(), "file"), folder));
    else
        m_workspace.panels().banner->showError(saved.error());
}

} // namespace pigscope
