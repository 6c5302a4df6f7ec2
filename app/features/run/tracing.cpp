#include "app/document/step_runner.h"
#include "app/workspace/feature.h"
#include "core/base/wording.h"
#include "views/shuffle/shuffle_panel.h"

namespace pigscope {
namespace {

/// Follows a few rows through the shuffle of the stage that the step is about, or that the user selects.
/// It runs only while its tab is in sight.
class Tracing : public Feature {
public:
    explicit Tracing(Workspace& tab) : Feature(tab) {
        workspace.addPage(Page::Shuffle, m_panel, "Shuffle");
        connect(&workspace, &Workspace::shuffleWanted, this, [this](const StageId& stage) {
            follow(stage);
            workspace.bringForward(m_panel);
        });
        connect(m_panel, &ShufflePanel::shown, this, [this] { traceIfStale(); });
        connect(&workspace, &Workspace::stepShown, this, [this] { follow(std::nullopt); });
        connect(&document, &Document::runModeChanged, this, [this] { follow(m_stage); });
        connect(&workspace, &Workspace::selectionChanged, this, [this](const std::optional<Spot>& spot) {
            if (spot && spot->stage != m_stage && takesRows(stepper.comparison().before.find(spot->stage)))
                follow(spot->stage);
        });
        connect(m_panel, &ShufflePanel::keyChosen, this, [this](const std::optional<QString>& key) {
            m_key = key;
            follow(m_stage);
        });
        connect(m_panel, &ShufflePanel::streamChosen, this, [this](const QString& join, const QString& input) {
            document.changeOptions(
                [&](InspectOptions& options) { options.passes.streamedInputs[join] = input; });
        });
    }

    [[nodiscard]] Activity activity() const override { return m_runner.activity(); }

    void cancel() override {
        if (m_runner.activity())
            fail("The run was cancelled.", Tone::Plain);
        m_runner.cancel();
    }

private:
    void follow(const std::optional<StageId>& stage) {
        const std::optional<StageId> next = stage ? stage : stageToTrace(m_runner.step());
        if (std::exchange(m_stage, next) != next)
            m_key.reset();
        m_runner.cancel();
        m_isStale = true;
        if (m_panel->isVisible())
            traceIfStale();
    }

    void fail(const QString& text, Tone tone) {
        QList<Remedy> remedies = {{"traceAgain", "Run", [this] { follow(m_stage); }}};
        if (document.runMode() == RunMode::Whole &&
            std::ranges::any_of(m_runner.readiness().blockers, &Blocker::hasStandIn))
            remedies.prepend({"traceExampleData", "Use example data",
                              [this] { document.setRunMode(RunMode::ExampleData); }});
        m_panel->showMessage(text, tone, remedies);
    }

    void traceIfStale() {

        if (!std::exchange(m_isStale, false))
            return;
        if (!m_stage)
            return m_panel->showMessage("No stage of this plan gets rows from a shuffle or a union.",
                                        Tone::Unknown);
        if (!m_runner.isQuick())
            m_panel->showMessage("Running…", Tone::Unknown);
        m_runner.start({.trace = ShuffleTraceRequest{*m_stage, m_key ? QStringList{*m_key} : QStringList(),
                                                     aHandfulOfRows}},
                       [this](const Result<StepRun>& run) {
                           if (run && run->before.trace)
                               m_panel->showRun(*run, m_runner.step(), m_key);
                           else
                               fail(run ? "No rows reached this stage." : run.error().toString(),
                                    run ? Tone::Unknown : Tone::Error);
                           emit workspace.statusChanged();
                       });
        emit workspace.statusChanged();
    }

    ShufflePanel* m_panel = new ShufflePanel;
    StepRunner m_runner{document, stepper};
    std::optional<StageId> m_stage;
    std::optional<QString> m_key;
    bool m_isStale = false;
};

} // namespace

Feature* newTracing(Workspace& workspace) {
    return new Tracing(workspace);
}

} // namespace pigscope
