#include "app/dialogs/dialogs.h"
#include "app/workspace/feature.h"
#include "core/base/wording.h"
#include "core/inspect/engines.h"
#include "core/inspect/two_plans.h"
#include "views/panels/banner.h"
#include "views/panels/option_chips.h"

#include <QFileInfo>

namespace pigscope {
namespace {

Inspection onlyOn(Engine engine, Inspection inspection) {
    if (const Trace* trace = traceFor(inspection, engine))
        inspection.traces = {*trace};
    return inspection;
}

/// Sets the document's plan beside another, and follows the document's edits until a step is chosen.
class Comparing : public Feature {
public:
    explicit Comparing(Workspace& tab) : Feature(tab) {
        connect(&workspace, &Workspace::comparisonWanted, this, [this](const SourceText& source) {
            compareWith([source] { return source; }, forAnotherFile());
        });
        connect(&stepper, &Stepper::traceChanged, this, [this] { compare(ViewChange::Stay); });
        connect(&stepper, &Stepper::moved, this, [this] {
            if (m_other && !stepper.comparison().twoPlans && !m_comparing.isBusy()) {
                m_other.reset();
                panels.chips->setComparison(std::nullopt);
            }
        });
    }

    void bind(Binding& binding) override {
        binding.on(binding.actions.compareWithFile, [this] {
            if (const QString path = askForFile(&workspace, "Compare With", document.path()); !path.isEmpty())
                compareWith([path] { return readTextFile(path); }, forAnotherFile());
        });
        if (!document.isScript())
            return;
        binding.on(binding.actions.compareWithSaved, [this] {
            const SourceText saved{document.source().name + " (saved)", document.savedText()};
            compareWith([saved] { return saved; }, document.options());
        });
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_reading.isBusy() || m_comparing.isBusy(), "Comparing the plans…");
    }

    void cancel() override {
        m_reading.cancel();
        m_comparing.cancel();
    }

private:
    /// Another file has the same parameters, and nothing else of this document's options.
    [[nodiscard]] InspectOptions forAnotherFile() const {
        return {.parameters = document.options().parameters};
    }

    void compareWith(const std::function<Result<SourceText>()>& read, const InspectOptions& options) {
        m_reading.start(
            [read, options] {
                return read()
                    .and_then([&](const SourceText& text) {
                        return isSavedInspection(text.text) ? readSavedInspection(text)
                                                            : SavedInspection{text, options};
                    })
                    .and_then(
                        [](const SavedInspection& other) { return inspect(other.source, other.options); });
            },
            [this](const Result<Inspection>& other) {
                if (other) {
                    m_other = *other;
                    compare(ViewChange::Reframe);
                } else {
                    panels.banner->showError(other.error());
                }
                emit workspace.statusChanged();
            });
        emit workspace.statusChanged();
    }

    void compare(ViewChange change) {
        if (!m_other || !document.inspection())
            return;
        // Plan text has one engine, and that is then the one to compare on.
        const Engine engine =
            traceFor(*m_other, stepper.engine()) ? stepper.engine() : m_other->traces.first().opened.engine();
        m_comparing.start(
            [first = onlyOn(engine, *m_other), second = onlyOn(engine, *document.inspection())] {
                return compareInspections(first, second);
            },
            [this, change](const Comparison& comparison) { stepper.showInstead(comparison, change); });
        const QString name = oneLine(QFileInfo(m_other->source.name).fileName(), 40);
        panels.chips->setComparison(Remedy{"stopComparing", "Compared with " + name, [this] {
                                               cancel();
                                               stepper.goTo(stepper.position());
                                           }});
    }

    std::optional<Inspection> m_other;
    LatestJob<Result<Inspection>> m_reading;
    LatestJob<Comparison> m_comparing;
};

} // namespace

Feature* newComparing(Workspace& workspace) {
    return new Comparing(workspace);
}

} // namespace pigscope
