#include "app/dialogs/dialogs.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QTreeWidget>

namespace pigscope {
namespace {

/// A sample has no folder that the user could go to.
QDir folderOf(const QString& path) {
    return path.isEmpty() || path.startsWith(':') ? QDir::current() : QFileInfo(path).dir();
}

void addShortcuts(const QMenu* menu, QTreeWidgetItem* group) {
    for (const QAction* action : menu->actions()) {
        if (action->menu())
            addShortcuts(action->menu(), group);
        else if (!action->shortcut().isEmpty())
            new QTreeWidgetItem(group, {action->text().remove('&').remove("…"),
                                        action->shortcut().toString(QKeySequence::NativeText)});
    }
}

} // namespace

QStringList askForFilesToOpen(QWidget* parent, const QString& near) {
    return QFileDialog::getOpenFileNames(parent, "Open", folderOf(near).path());
}

QString askForFile(QWidget* parent, const QString& title, const QString& near) {
    return QFileDialog::getOpenFileName(parent, title, folderOf(near).path());
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& near, const QString& ending,
                       const QString& otherEnding) {
    QFileDialog dialog(parent, title, folderOf(near).path(),
                       "*." + ending + (otherEnding.isEmpty() ? "" : " *." + otherEnding));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending);
    dialog.selectFile((near.isEmpty() ? "plan" : QFileInfo(near).completeBaseName()) + '.' + ending);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void showAbout(QWidget* parent) {
    QMessageBox::about(parent, "About Pigscope",
                       "<h3>Pigscope " + QCoreApplication::applicationVersion() +
                           "</h3>"
                           "<p>An inspector for Apache Pig plans, under the Apache License 2.0.</p>");
}

void showShortcuts(QMenuBar* menuBar) {
    auto* list = new QTreeWidget;
    list->setObjectName("shortcutList");
    list->setAccessibleName("Keyboard shortcuts");
    list->setHeaderLabels({"To", "Press"});
    auto* inPlan = new QTreeWidgetItem(list, {"In a plan"});
    for (const QStringList& row : QList<QStringList>{{"Select a stage, an operator or an edge", "Arrow keys"},
                                                     {"Open or close the selection", "Enter, or double click"},
                                                     {"Select nothing", "Esc"},
                                                     {"Pan", "Shift+arrow keys, drag, or wheel"},
                                                     {"Zoom at the pointer", "Ctrl+wheel"},
                                                     {"Go to the next panel", "Tab"}})
        new QTreeWidgetItem(inPlan, row);
    auto* inPasses = new QTreeWidgetItem(list, {"In Problems and Passes"});
    new QTreeWidgetItem(inPasses, {"Step", "Up, Down"});
    auto* inPlayer = new QTreeWidgetItem(list, {"In the shuffle player"});
    for (const QStringList& row : QList<QStringList>{{"Play or pause", "Space"},
                                                     {"Step", "Left, Right"},
                                                     {"Go to a phase", "1 to 5, Page Up, Page Down"},
                                                     {"Show the keys' bytes", "B"},
                                                     {"Go back to the plan", "Esc"}})
        new QTreeWidgetItem(inPlayer, row);
    for (const QAction* menu : menuBar->actions())
        addShortcuts(menu->menu(), new QTreeWidgetItem(list, {menu->text().remove('&')}));
    list->expandAll();
    list->resizeColumnToContents(0);

    auto* dialog = new QDialog(menuBar->window());
    dialog->setWindowTitle("Keyboard Shortcuts");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    (new QVBoxLayout(dialog))->addWidget(list);
    dialog->resize(620, 600);
    dialog->show();
}

} // namespace pigscope
