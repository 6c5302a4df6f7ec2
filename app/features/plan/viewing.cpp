#include "app/workspace/feature.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/banner.h"
#include "views/panels/canvas_area.h"
#include "views/text/plan_text_panel.h"

namespace pigscope {
namespace {

/// Shows the two plans of the current step, as a picture and as text.
class Viewing : public Feature {
public:
    explicit Viewing(Workspace& tab) : Feature(tab) {
        connect(&workspace, &Workspace::showingStep, this, [this](ViewChange change) {
            chooseSides();
            panels.view->setComparison(stepper.comparison(), change);
            panels.planText->setComparison(stepper.comparison());
        });
        connect(&stepper, &Stepper::cleared, this, [this] {
            panels.canvas->setHasTwoPlans(false);
            panels.canvas->showPicture();
            panels.view->clear();
            panels.planText->setComparison(stepper.comparison());
        });
        connect(panels.canvas, &CanvasArea::switchPlaced, panels.view, &ComparisonView::keepClearAtTop);
        connect(panels.canvas, &CanvasArea::wishChanged, this, [this] {
            chooseSides();
            panels.view->refresh();
        });
        connect(panels.view, &ComparisonView::busyChanged, &workspace, &Workspace::statusChanged);
        connect(panels.planText, &PlanTextPanel::busyChanged, &workspace, &Workspace::statusChanged);
        connect(panels.view, &ComparisonView::layoutFailed, this, [this](const Diagnostic& error) {
            panels.banner->showError({{}, "There is no picture: " + error.message + '.'},
                                     Remedy{"retry", "Try again", [this] { panels.view->refresh(); }});
        });
    }

    void bind(Binding& binding) override {
        constexpr qreal zoomStep = 1.25;
        const Actions& actions = binding.actions;
        ComparisonView* view = panels.view;
        binding.on(actions.zoomIn, [view] { view->zoomBy(zoomStep); });
        binding.on(actions.zoomOut, [view] { view->zoomBy(1 / zoomStep); });
        binding.on(actions.zoomToFit, [view] { view->zoomToFit(); });
        binding.on(actions.zoomToSelection, [view] { view->zoomToSelection(); });
        binding.on(actions.collapseAll, [view] { view->setAllCollapsed(true); });
        binding.on(actions.expandAll, [view] { view->setAllCollapsed(false); });

        actions.onlyWhatChanged->setChecked(view->settings().onlyWhatChanged);
        actions.onlyWhatChanged->setEnabled(true);
        for (const QAction* setting : {actions.animates, actions.showsMinimap, actions.onlyWhatChanged,
                                       actions.showsIds, actions.foldsRepeats}) {
            binding.follow(setting, &QAction::toggled, [view, &actions] {
                view->setSettings({actions.animates->isChecked(), actions.showsMinimap->isChecked(),
                                   actions.onlyWhatChanged->isChecked(), actions.showsIds->isChecked(),
                                   actions.foldsRepeats->isChecked()});
            });
        }
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(panels.view->isBusy() || panels.planText->isBusy(), Doing::LayingOut);
    }
    void cancel() override { panels.view->cancel(); }

private:
    /// One picture of a step is what it leaves, and one of a fix is the plan as it is now.
    void chooseSides() {
        const Comparison& shown = stepper.comparison();
        const bool hasTwo = shown.twoPlans || std::ranges::any_of(shown.decisions, &Decision::rewrites);
        panels.canvas->setHasTwoPlans(hasTwo);
        if (hasTwo && !panels.canvas->wantsOnePlan())
            panels.view->setOnlySide(std::nullopt);
        else
            panels.view->setOnlySide(hasTwo && !stepper.other() ? Side::After : stepper.ownSide());
    }
};

} // namespace

Feature* newViewing(Workspace& workspace) {
    return new Viewing(workspace);
}

} // namespace pigscope
