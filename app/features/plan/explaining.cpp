#include "app/workspace/feature.h"
#include "core/base/wording.h"
#include "views/panels/banner.h"
#include "views/sidebar/step_card.h"

#include <QFileInfo>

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
            panels.banner->showWarnings(warnings());
    }

    /// A bare line number would be taken for one of this text, so a log or an import is named.
    [[nodiscard]] QList<Diagnostic> warnings() const {
        QList<Diagnostic> all = document.inspection()->warnings;
        for (Diagnostic& warning : all) {
            const SourceLocation place = warning.location;
            if (place.line > 0 && !place.file.isEmpty() && place.file != document.inspection()->source.name) {
                warning.message =
                    phrase("%1, line %2: %3", QFileInfo(place.file).fileName(), place.line, warning.message);
                warning.location = {};
            }
        }
        return all;
    }
};

} // namespace

Feature* newExplaining(Workspace& workspace) {
    return new Explaining(workspace);
}

} // namespace pigscope
