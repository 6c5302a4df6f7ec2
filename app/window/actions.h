#pragma once

#include <QAction>

class QActionGroup;
class QMenu;
class QMenuBar;

namespace pigscope {

/// Everything that the menus and the tool bars offer. The window, or the tab in front, gives each its effect.
struct Actions {
    explicit Actions(QMenuBar* menuBar);

    // The window's own
    QAction* newScript;
    QAction* open;
    QAction* checkFolder;
    QAction* compareTwoFiles;
    QAction* paste;
    QAction* startPage;
    QAction* close;
    QAction* quit;
    QAction* nextTab;
    QAction* previousTab;
    QAction* animates;
    QAction* showsMinimap;
    QAction* showsIds;
    QAction* foldsRepeats;
    QAction* hidesIdlePasses;
    /// In the order of `Appearance`.
    QActionGroup* appearances;
    QAction* shortcuts;
    QAction* about;
    QMenu* recentMenu;
    QAction* presentation;
    QAction* openLessons;
    QAction* handout;
    QMenu* learnMenu;
    QMenu* rulesMenu;

    // Those of a document
    QAction* save;
    QAction* saveAs;
    QAction* undo;
    QAction* redo;
    QAction* saveInspection;
    QAction* exportAs;
    QAction* copyPicture;
    QAction* find;
    QAction* findNext;
    QAction* findPrevious;
    QAction* replace;
    QAction* complete;
    QAction* addStep;
    QAction* zoomIn;
    QAction* zoomOut;
    QAction* zoomToFit;
    QAction* zoomToSelection;
    QAction* onlyWhatChanged;
    QAction* collapseAll;
    QAction* expandAll;
    QAction* previousStep;
    QAction* nextStep;
    QAction* play;
    QAction* previousMove;
    QAction* nextMove;
    QAction* whatIf;
    QAction* compareWithFile;
    QAction* compareWithSaved;
    QAction* swapFiles;
    QAction* stopComparing;
    QAction* run;
    QAction* chooseData;
    /// In the order of `Engine`.
    QActionGroup* engines;
    QAction* reconstruct;
    QAction* explainWithPig;
    QAction* runWithPig;
    QAction* pigCommand;
    QAction* showProblems;
    QAction* showPasses;
    QAction* foldDrawer;
    QAction* growDrawer;

    /// Every action that is off until a tab binds it.
    QList<QAction*> ofDocuments;
};

} // namespace pigscope
