#include "app/workspace/feature.h"
#include "views/panels/banner.h"
#include "views/sidebar/step_card.h"

namespace pigscope {
namespace {

/// Says why: the verdict of the current step, and what is wrong with the input.
class Explaining : public Feature {
public:
    explicit Explaining(Workspace& tab) : Feature(tab) {
        connect(&workspace, &Workspace::explainingStep, this,
                [this] { // Two plans have a card of their own, among the problems or the differences.
                    if (!stepper.comparison().twoPlans)
                        panels.why->setComparison(stepper.comparison());
                });
        connect(&document, &Document::settled, this, [this] { showMessages(); });
        showMessages();
        workspace.addRemedies(RemedyKind::Explain,
                              [this](const Decision&, const Finding* finding) -> QList<Remedy> {
                                  if (!finding)
                                      return {};
                                  return {{"explain", "Explain", [this, criterion = finding->criterion] {
                                               emit workspace.explanationWanted(criterion);
                                           }}};
                              });
    }

private:
    void showMessages() {
        // The offer to reload stays until the user has settled it.
        if (document.isInConflict())
            return;
        // A script's error stands under the script, where it does not move the plan while the user types.
        if (const std::optional<Diagnostic>& error = document.error(); error && !document.isScript())
            panels.banner->showError(*error);
        else if (document.isBlank())
            panels.banner->hide();
        else if (!error)
            panels.banner->showWarnings(document.inspection()->warnings);
    }
};

} // namespace

Feature* newExplaining(Workspace& workspace) {
    return new Explaining(workspace);
}

} // namespace pigscope
