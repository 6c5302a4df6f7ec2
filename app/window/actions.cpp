#include "app/window/actions.h"

#include <QActionGroup>
#include <QMenuBar>

namespace pigscope {
namespace {

/// Fills one menu, and notes which of its actions need a document.
class MenuWriter {
public:
    MenuWriter(QMenu* menu, Actions& actions) : m_menu(menu), m_actions(actions) {}

    QAction* always(const char* name, const QString& text, const QList<QKeySequence>& shortcuts = {}) {
        QAction* action = m_menu->addAction(text);
        action->setObjectName(name);
        action->setShortcuts(shortcuts);
        return action;
    }

    QAction* add(const char* name, const QString& text, const QList<QKeySequence>& shortcuts = {}) {
        return m_actions.ofDocuments.emplace_back(always(name, text, shortcuts));
    }

    MenuWriter submenu(const QString& title) { return {m_menu->addMenu(title), m_actions}; }
    void separate() { m_menu->addSeparator(); }
    [[nodiscard]] QMenu* menu() const { return m_menu; }

private:
    QMenu* m_menu;
    Actions& m_actions;
};

QAction* checkable(QAction* action) {
    action->setCheckable(true);
    return action;
}

/// With the shorter text of its button in the tool bar.
QAction* shortened(QAction* action, const QString& text) {
    action->setIconText(text);
    action->setToolTip(action->text().remove('&') + " (" +
                       action->shortcut().toString(QKeySequence::NativeText) + ')');
    return action;
}

QActionGroup* oneOf(const QList<QAction*>& choices) {
    auto* group = new QActionGroup(choices.first()->parent());
    for (QAction* choice : choices)
        group->addAction(checkable(choice));
    return group;
}

void fillFileMenu(MenuWriter file, Actions& actions) {
    actions.newScript = file.always("newScript", "&New Script", {QKeySequence::New});
    actions.open = shortened(file.always("open", "&Open…", {QKeySequence::Open}), "Open");
    actions.checkFolder = file.always("checkFolder", "Check a &Folder…", {Qt::CTRL | Qt::SHIFT | Qt::Key_O});
    actions.compareTwoFiles = file.always("compareTwoFiles", "Compare T&wo Files…");
    actions.recentMenu = file.submenu("Open &Recent").menu();
    actions.paste =
        file.always("paste", "Open from Clip&board", {QKeySequence::Paste, Qt::CTRL | Qt::SHIFT | Qt::Key_V});
    actions.startPage = file.always("startPage", "S&tart Page and Samples", {Qt::CTRL | Qt::Key_T});
    file.separate();
    actions.save = file.add("save", "&Save Script", {QKeySequence::Save});
    actions.saveAs = file.add("saveAs", "Save Script &As…", {Qt::CTRL | Qt::SHIFT | Qt::Key_S});
    actions.saveInspection =
        file.add("saveInspection", "Save &Inspection As…", {Qt::CTRL | Qt::ALT | Qt::Key_S});
    actions.exportAs = shortened(file.add("export", "&Export…", {Qt::CTRL | Qt::Key_E}), "Export");
    file.separate();
    actions.close = file.always("close", "&Close Tab", {Qt::CTRL | Qt::Key_W});
    actions.quit = file.always("quit", "&Quit", {Qt::CTRL | Qt::Key_Q});
}

void fillEditMenu(MenuWriter edit, Actions& actions) {
    actions.undo = edit.add("undo", "&Undo", {QKeySequence::Undo});
    actions.redo = edit.add("redo", "&Redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    actions.copyPicture = edit.add("copyPicture", "&Copy the Picture", {Qt::CTRL | Qt::SHIFT | Qt::Key_C});
    edit.separate();
    actions.find = edit.add("find", "&Find in the Plan", {QKeySequence::Find});
    actions.findNext = edit.add("findNext", "Find &Next", {Qt::Key_F3});
    actions.findPrevious = edit.add("findPrevious", "Find &Previous", {Qt::SHIFT | Qt::Key_F3});
    edit.separate();
    actions.replace = edit.add("replace", "Find and R&eplace in the Script", {Qt::CTRL | Qt::Key_H});
    actions.complete = edit.add("complete", "Complete the &Word", {Qt::CTRL | Qt::Key_Space});
    actions.addStep = edit.add("addStep", "&Add a Step…", {Qt::CTRL | Qt::Key_K});
}

void fillViewMenu(MenuWriter view, Actions& actions) {
    actions.showProblems = view.add("showProblems", "&Problems", {Qt::ALT | Qt::Key_1});
    actions.showPasses = view.add("showPasses", "Passes", {Qt::ALT | Qt::Key_2});
    actions.foldDrawer = view.add("foldDrawer", "Fold or Unfold the &Drawer", {Qt::CTRL | Qt::Key_J});
    actions.growDrawer =
        view.add("growDrawer", "&Grow or Shrink the Drawer", {Qt::CTRL | Qt::SHIFT | Qt::Key_J});
    view.separate();
    actions.zoomIn = view.add("zoomIn", "Zoom &In", {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    actions.zoomOut = view.add("zoomOut", "Zoom &Out", {Qt::CTRL | Qt::Key_Minus});
    actions.zoomToFit = shortened(view.add("zoomToFit", "&Fit the Whole Plan", {Qt::CTRL | Qt::Key_0}), "Fit");
    actions.zoomToSelection = view.add("zoomToSelection", "Zoom to the &Selection", {Qt::CTRL | Qt::Key_9});
    view.separate();
    actions.onlyWhatChanged =
        checkable(view.add("onlyWhatChanged", "Only &What Changed", {Qt::CTRL | Qt::Key_L}));
    actions.collapseAll = view.add("collapseAll", "&Collapse All Stages", {Qt::CTRL | Qt::Key_BracketLeft});
    actions.expandAll = view.add("expandAll", "&Expand All Stages", {Qt::CTRL | Qt::Key_BracketRight});
    view.separate();
    actions.hidesIdlePasses = checkable(view.always("hidesIdlePasses", "Fold Passes That &Had Nothing to Do"));
    actions.foldsRepeats = checkable(view.always("foldsRepeats", "Fo&ld Repeated Stages"));
    actions.showsIds = checkable(view.always("showsIds", "Show Pig's Ids"));
    actions.showsMinimap = checkable(view.always("showsMinimap", "&Minimap"));
    actions.animates = checkable(view.always("animates", "Animate S&teps"));
    MenuWriter look = view.submenu("&Appearance");
    actions.appearances = oneOf({look.always("system", "As the &Desktop"), look.always("light", "&Light"),
                                 look.always("dark", "Dar&k")});
    view.separate();
    actions.nextTab = view.always("nextTab", "Next Tab", {Qt::CTRL | Qt::Key_PageDown, Qt::CTRL | Qt::Key_Tab});
    actions.previousTab = view.always("previousTab", "Previous Tab", {Qt::CTRL | Qt::Key_PageUp});
}

void fillPlanMenu(MenuWriter plan, Actions& actions) {
    actions.previousStep = shortened(plan.add("previousStep", "&Previous Step", {Qt::ALT | Qt::Key_Left}), "‹");
    actions.nextStep = shortened(plan.add("nextStep", "&Next Step", {Qt::ALT | Qt::Key_Right}), "›");
    actions.previousMove = plan.add("previousMove", "Previous Move of the Rewrite", {Qt::ALT | Qt::Key_Up});
    actions.nextMove = plan.add("nextMove", "Next Mo&ve of the Rewrite", {Qt::ALT | Qt::Key_Down});
    actions.play = shortened(checkable(plan.add("play", "P&lay or Pause", {Qt::CTRL | Qt::Key_P})), "Play");
    plan.separate();
    actions.engines = oneOf({plan.add("mr", "&MapReduce", {Qt::CTRL | Qt::Key_1}),
                             plan.add("tez", "&Tez", {Qt::CTRL | Qt::Key_2})});
    plan.separate();
    actions.reconstruct = shortened(
        checkable(plan.add("reconstruct", "&Rebuild the Plan Before Pig's Rewrites", {Qt::CTRL | Qt::Key_B})),
        "Before Pig's rewrites");
    actions.whatIf = plan.add("openWhatIf", "&What If…", {Qt::CTRL | Qt::Key_I});
    plan.separate();
    actions.compareWithFile = plan.add("compareWithFile", "&Compare with a File…", {Qt::CTRL | Qt::Key_D});
    actions.compareWithSaved =
        plan.add("compareWithSaved", "Compare with the &Saved Script", {Qt::CTRL | Qt::SHIFT | Qt::Key_D});
    actions.swapFiles = plan.add("swapFiles", "Sw&ap the Two Files", {Qt::CTRL | Qt::SHIFT | Qt::Key_X});
    actions.stopComparing = plan.add("endComparison", "St&op Comparing");
}

void fillRunMenu(MenuWriter run, Actions& actions) {
    actions.run = shortened(run.add("run", "&Run", {Qt::CTRL | Qt::Key_R}), "Run");
    actions.chooseData = run.add("chooseData", "&Data for the LOADs…");
    run.separate();
    actions.explainWithPig = run.add("explainWithPig", "&Explain with Pig…");
    actions.runWithPig = run.add("runWithPig", "Run with &Pig…");
    actions.pigCommand = run.add("pigCommand", "The pig &Command for a Cluster…");
}

void fillLearnMenu(MenuWriter learn, Actions& actions) {
    actions.learnMenu = learn.menu();
    learn.separate();
    actions.rulesMenu = learn.submenu("The &Criteria").menu();
    actions.openLessons = learn.always("openLessons", "&Open a Folder of Lessons…");
    actions.handout = learn.always("handout", "Export This Lesson as a &Handout…");
    actions.presentation = checkable(learn.always("presentation", "&Presentation Mode", {Qt::Key_F5}));
}

void fillHelpMenu(MenuWriter help, Actions& actions) {
    actions.shortcuts = help.always("shortcuts", "&Keyboard Shortcuts", {QKeySequence::HelpContents});
    actions.about = help.always("about", "&About Pigscope");
}

} // namespace

Actions::Actions(QMenuBar* menuBar) {
    fillFileMenu({menuBar->addMenu("&File"), *this}, *this);
    fillEditMenu({menuBar->addMenu("&Edit"), *this}, *this);
    fillViewMenu({menuBar->addMenu("&View"), *this}, *this);
    fillPlanMenu({menuBar->addMenu("&Plan"), *this}, *this);
    fillRunMenu({menuBar->addMenu("&Run"), *this}, *this);
    fillLearnMenu({menuBar->addMenu("&Learn"), *this}, *this);
    fillHelpMenu({menuBar->addMenu("&Help"), *this}, *this);
}

} // namespace pigscope
