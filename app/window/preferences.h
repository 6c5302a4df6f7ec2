#pragma once

#include <QMap>
#include <QSettings>

namespace pigscope {

enum class Appearance { System, Light, Dark };

struct LessonProgress {
    int step = 0;
    bool isSolved = false;
    /// The learner's script for the challenge of `attemptStep`, if one was edited.
    QString attempt;
    int attemptStep = 0;
};

struct PanelSizes {
    int sidebarWidth = 340;
    /// 0 until the user has dragged it.
    int drawerHeight = 0;
    bool isDrawerFolded = false;
};

/// What is remembered between runs. It is written when a window closes or a learner works, so opening a file
/// writes nothing.
struct Preferences {
    QByteArray geometry;
    PanelSizes panels;
    QStringList recentFiles;
    Appearance appearance = Appearance::System;
    bool animates = true;
    bool showsMinimap = true;
    bool showsIds = false;
    bool foldsRepeats = true;
    bool hidesIdlePasses = true;
    /// Empty, it is the one on the PATH.
    QString pigProgram;
    /// By the lesson's file.
    QMap<QString, LessonProgress> lessons;
    /// What was last found in each recent file, by its absolute path: "2 warnings".
    QHash<QString, QString> recentNotes;
    /// The one that the user last chose. A run looks there for what is not beside its script.
    QString dataFolder;

    void addRecentFile(const QString& path);

    static Preferences load(QSettings& settings);
    void save(QSettings& settings) const;
};

void applyAppearance(Appearance appearance);

} // namespace pigscope
