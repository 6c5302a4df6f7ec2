#include "app/window/preferences.h"

#include "views/style/application_style.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QPalette>

namespace pigscope {
namespace {

// In the order of Appearance.
const QStringList appearanceNames = {"system", "light", "dark"};

QMap<QString, LessonProgress> readProgress(QSettings& settings) {
    QMap<QString, LessonProgress> lessons;
    for (int index = 0, count = settings.beginReadArray("lessons"); index < count; ++index) {
        settings.setArrayIndex(index);
        lessons[settings.value("file").toString()] = {
            settings.value("step").toInt(), settings.value("solved").toBool(),
            settings.value("attempt").toString(), settings.value("attemptStep").toInt()};
    }
    settings.endArray();
    return lessons;
}

PanelSizes readPanelSizes(const QSettings& settings) {
    return {settings.value("window/sidebarWidth", PanelSizes().sidebarWidth).toInt(),
            settings.value("window/drawerHeight").toInt(), settings.value("window/drawerFolded").toBool()};
}

QHash<QString, QString> readRecentNotes(const QSettings& settings) {
    const QStringList notes = settings.value("recentNotes").toStringList();
    QHash<QString, QString> byFile;
    for (const QString& file : settings.value("recentFiles").toStringList())
        byFile.insert(file, notes.value(byFile.size()));
    return byFile;
}

} // namespace

void Preferences::addRecentFile(const QString& path) {
    constexpr qsizetype mostRemembered = 8;
    const QString absolute = QFileInfo(path).absoluteFilePath();
    recentFiles.removeAll(absolute);
    recentFiles = QStringList{absolute} + recentFiles.mid(0, mostRemembered - 1);
}

Preferences Preferences::load(QSettings& settings) {
    const qsizetype appearance = appearanceNames.indexOf(settings.value("appearance").toString());
    return {settings.value("window/geometry").toByteArray(),
            readPanelSizes(settings),
            settings.value("recentFiles").toStringList(),
            static_cast<Appearance>(std::max<qsizetype>(appearance, 0)),
            settings.value("view/animates", true).toBool(),
            settings.value("view/minimap", true).toBool(),
            settings.value("view/ids", false).toBool(),
            settings.value("view/foldsRepeats", true).toBool(),
            settings.value("view/foldsIdlePasses", true).toBool(),
            settings.value("pig/program").toString(),
            readProgress(settings),
            readRecentNotes(settings),
            settings.value("run/dataFolder").toString()};
}

void Preferences::save(QSettings& settings) const {
    settings.setValue("window/geometry", geometry);
    settings.setValue("window/sidebarWidth", panels.sidebarWidth);
    settings.setValue("window/drawerHeight", panels.drawerHeight);
    settings.setValue("window/drawerFolded", panels.isDrawerFolded);
    QStringList notes;
    for (const QString& file : recentFiles)
        notes << recentNotes.value(file);
    settings.setValue("recentNotes", notes);
    settings.setValue("recentFiles", recentFiles);
    settings.setValue("appearance", appearanceNames[static_cast<qsizetype>(appearance)]);
    settings.setValue("view/animates", animates);
    settings.setValue("view/minimap", showsMinimap);
    settings.setValue("view/ids", showsIds);
    settings.setValue("view/foldsRepeats", foldsRepeats);
    settings.setValue("view/foldsIdlePasses", hidesIdlePasses);
    settings.setValue("pig/program", pigProgram);
    settings.setValue("run/dataFolder", dataFolder);
    settings.beginWriteArray("lessons");
    int index = 0;
    for (const auto& [file, progress] : lessons.asKeyValueRange()) {
        settings.setArrayIndex(index++);
        settings.setValue("file", file);
        settings.setValue("step", progress.step);
        settings.setValue("solved", progress.isSolved);
        settings.setValue("attempt", progress.attempt);
        settings.setValue("attemptStep", progress.attemptStep);
    }
    settings.endArray();
}

void applyAppearance(Appearance appearance) {
    // The desktop's palette can be seen only before the first theme replaces it.
    static const Theme desktop = Theme::of(QGuiApplication::palette());
    applyTheme(appearance == Appearance::System ? desktop
               : appearance == Appearance::Dark ? Theme::dark()
                                                : Theme::light());
}

} // namespace pigscope
