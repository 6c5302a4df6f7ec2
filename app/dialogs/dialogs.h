#pragma once

#include <QStringList>

class QMenuBar;
class QWidget;

namespace pigscope {

/// These give an empty path when the user backs out.
QStringList askForFilesToOpen(QWidget* parent, const QString& near);
QString askForFile(QWidget* parent, const QString& title, const QString& near);
/// It offers the name of `near`, with this ending.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& near, const QString& ending,
                       const QString& otherEnding = {});
void showAbout(QWidget* parent);
/// Lists the keys of every menu item, and those of the plan itself.
void showShortcuts(QMenuBar* menuBar);

} // namespace pigscope
