#include "app/dialogs/pig_dialogs.h"
#include "app/workspace/feature.h"
#include "core/pig/request_warnings.h"
#include "views/panels/banner.h"

namespace pigscope {
namespace {

/// Has the user's own Pig explain the script, and only when asked.
class AskingPig : public Feature {
public:
    explicit AskingPig(Workspace& tab) : Feature(tab) {
        connect(&m_pig, &PigExplainer::explained, this, [this](const SourceText& explain) {
            if (m_compares)
                emit workspace.comparisonWanted(explain);
            else
                emit workspace.openWanted(explain);
            emit workspace.statusChanged();
        });
        connect(&m_pig, &PigExplainer::failed, this, [this](const Diagnostic& error) {
            panels.banner->showError(error);
            emit workspace.statusChanged();
        });
    }

    void bind(Binding& binding) override {
        if (!document.isScript())
            return;
        binding.on(binding.actions.explainWithPig, [this] { ask(); });
        binding.on(binding.actions.pigCommand, [this] {
            InspectOptions options = document.options();
            options.engine = stepper.engine();
            if (const Result<PigCommand> command =
                    pigCommand(document.isOnDisk() ? document.path() : document.title(), options,
                               document.outline().properties))
                showPigCommand(&workspace, *command);
            else
                panels.banner->showError(command.error());
        });
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_pig.isRunning(), Doing::AskingPig);
    }
    void cancel() override { m_pig.cancel(); }

private:
    void ask() {
        QString& program = workspace.surroundings().preferences.pigProgram;
        const std::optional<PigChoice> choice =
            askHowToCallPig(&workspace, program.isEmpty() ? findPig() : program, stepper.engine());
        if (!choice)
            return;
        program = choice->program == findPig() ? QString() : choice->program;
        m_compares = choice->compares;
        const PigRequest request{choice->program.isEmpty() ? "pig" : choice->program, choice->mode,
                                 document.source(), document.options()};
        if (const QList<Diagnostic> warnings = warningsFor(request); !warnings.isEmpty())
            panels.banner->showWarnings(warnings);
        m_pig.start(request);
        emit workspace.statusChanged();
    }

    PigExplainer m_pig;
    bool m_compares = false;
};

} // namespace

Feature* newAskingPig(Workspace& workspace) {
    return new AskingPig(workspace);
}

} // namespace pigscope
