#pragma once

#include "app/workspace/workspace.h"

namespace pigscope {

/// One thing that a tab can do. It wires the document and the panels together for that, and owns its state.
/// Features are built in any order. What has an order is named in workspace.h and activity.h.
class Feature : public QObject {
public:
    explicit Feature(Workspace& tab)
        : QObject(&tab), workspace(tab), document(tab.document()), stepper(tab.stepper()),
          panels(tab.panels()) {}

    /// Gives the window's actions their effect, when the tab comes to the front.
    virtual void bind(Binding&) {}
    [[nodiscard]] virtual Activity activity() const { return {}; }
    virtual void cancel() {}
    /// What it adds to the status bar's line.
    [[nodiscard]] virtual QString summary() const { return {}; }

protected:
    Workspace& workspace;
    Document& document;
    Stepper& stepper;
    const Panels& panels;
};

Feature* newAdvising(Workspace& workspace);
Feature* newViewing(Workspace& workspace);
Feature* newStepping(Workspace& workspace);
Feature* newSpotlight(Workspace& workspace);
Feature* newExplaining(Workspace& workspace);
Feature* newFinder(Workspace& workspace);
Feature* newWhatIf(Workspace& workspace);
Feature* newRunning(Workspace& workspace);
Feature* newTracing(Workspace& workspace);
Feature* newComparing(Workspace& workspace);
Feature* newEditing(Workspace& workspace);
Feature* newCompleting(Workspace& workspace);
Feature* newBuilding(Workspace& workspace);
Feature* newExporting(Workspace& workspace);
Feature* newWatching(Workspace& workspace);
Feature* newWatchingImports(Workspace& workspace);
Feature* newDrafting(Workspace& workspace);
Feature* newFixing(Workspace& workspace);

Feature* newRecording(Workspace& workspace);
Feature* newAskingPig(Workspace& workspace);
Feature* newRunningWithPig(Workspace& workspace);

} // namespace pigscope
