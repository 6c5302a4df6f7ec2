#include "app/workspace/feature.h"
#include "views/canvas/comparison_view.h"
#include "views/results/run_figures.h"

namespace pigscope {
namespace {

/// Draws what a run on the user's cluster counted.
class Recording : public Feature {
public:
    explicit Recording(Workspace& tab) : Feature(tab) {
        // The figures of a run on this machine come later, and take their place.
        connect(&workspace, &Workspace::explainingStep, this, [this] {
            const Comparison& step = stepper.comparison();
            if (const std::optional<RecordedRun>& run = document.inspection()->run)
                panels.view->setFigures({figuresOf(*run, step.before), figuresOf(*run, step.after)});
        });
    }
};

} // namespace

Feature* newRecording(Workspace& workspace) {
    return new Recording(workspace);
}

} // namespace pigscope
