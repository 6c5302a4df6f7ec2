#include "app/dialogs/dialogs.h"
#include "app/features/compare/two_files.h"
#include "app/workspace/feature.h"
#include "core/base/wording.h"
#include "core/formats/logs/run_log.h"
#include "views/canvas/comparison_view.h"
#include "views/compare/differences_panel.h"
#include "views/compare/script_diff_panel.h"
#include "views/panels/banner.h"
#include "views/panels/canvas_area.h"
#include "views/panels/drawer.h"
#include "views/picture/line_index.h"
#include "views/sidebar/sidebar.h"
#include "views/text/plan_text_panel.h"
#include "views/text/source_panel.h"
#include "views/text/text_pane.h"

namespace pigscope {
namespace {

/// Sets the document beside another file, and follows its edits until the user stops that or chooses a step.
class Comparing : public Feature {
public:
    explicit Comparing(Workspace& tab) : Feature(tab) {
        connect(&workspace, &Workspace::comparisonWanted, this, [this](const SourceText& source) {
            compareWith([source] { return source; }, forAnotherFile());
        });
        connect(&workspace, &Workspace::fileComparisonWanted, this,
                [this](const QString& path) { compareWithFile(path); });
        connect(&stepper, &Stepper::traceChanged, this, [this] { compare(ViewChange::Stay); });
        connect(&stepper, &Stepper::cleared, this, [this] { putAway(); });
        connect(&workspace, &Workspace::stepShown, this, [this] {
            if (m_files && !stepper.comparesFiles())
                putAway();
        });
        connect(&workspace, &Workspace::selectionChanged, this,
                [this](const std::optional<Spot>& spot) { lightLinesOf(spot ? QList{*spot} : QList<Spot>()); });
    }

    void bind(Binding& binding) override {
        const Actions& actions = binding.actions;
        binding.on(actions.compareWithFile, [this] {
            if (const QString path = askForFile(&workspace, "Compare With", document.path()); !path.isEmpty())
                compareWithFile(path);
        });
        binding.on(actions.swapFiles, [this] { swap(); });
        binding.on(actions.stopComparing, [this] { stop(); });
        binding.follow(&workspace, &Workspace::statusChanged, [this, &actions] {
            for (QAction* action : {actions.swapFiles, actions.stopComparing})
                action->setEnabled(m_files.has_value());
        });
        if (!document.isScript())
            return;
        binding.on(actions.compareWithSaved, [this] {
            const SourceText saved{document.source().name + " (saved)", document.savedText()};
            compareWith([saved] { return saved; }, document.options());
        });
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_reading.isBusy() || m_comparing.isBusy(), Doing::Comparing);
    }

    [[nodiscard]] QString summary() const override {
        if (!m_files)
            return {};
        const TwoPlans& two = m_files->plans.twoPlans.value();
        return "compared with " + oneLine(stepper.ownSide() == Side::After ? two.firstTitle : two.secondTitle);
    }

    void cancel() override {
        m_reading.cancel();
        m_comparing.cancel();
        m_other = m_files ? stepper.other() : std::nullopt;
    }

private:
    /// Another file has the same parameters, and nothing else of this document's options.
    [[nodiscard]] InspectOptions forAnotherFile() const {
        const InspectOptions& own = document.options();
        return {
            .parameters = own.parameters, .writtenParameters = own.writtenParameters, .withheld = own.withheld};
    }

    void compareWithFile(const QString& path) {
        compareWith([path] { return readInputFile(path); }, forAnotherFile());
    }

    void compareWith(const std::function<Result<SourceText>()>& read, const InspectOptions& options) {
        m_reading.start(
            [read, options] {
                return read().and_then([&](const SourceText& file) { return inspectOther(file, options); });
            },
            [this](const Result<OtherInput>& other) {
                if (!other) {
                    panels.banner->showError(other.error());
                } else if (!document.inspection()) {
                    panels.banner->showNotice("This script has no plan yet, so there is nothing to compare.");
                } else {
                    m_other = *other;
                    m_isNew = true;
                    compare(ViewChange::Reframe);
                }
                emit workspace.statusChanged();
            });
        emit workspace.statusChanged();
    }

    void compare(ViewChange change) {
        if (!m_other || !document.inspection())
            return;
        m_comparing.start([own = *document.inspection(), options = document.optionsOfPlan(), other = *m_other,
                           engine = stepper.engine()] { return compareFiles(own, options, other, engine); },
                          [this, change](const TwoFiles& files) { show(files, change); });
        emit workspace.statusChanged();
    }

    void swap() {
        if (!m_other)
            return;
        m_other->standsSecond = !m_other->standsSecond;
        compare(ViewChange::Reframe);
    }

    void show(const TwoFiles& files, ViewChange change) {
        if (!m_files)
            m_listBefore = panels.sidebar->list();
        if (!m_list)
            makePanels();
        m_files = files;
        stepper.showInstead(files.plans, change, m_other);
        m_list->setRows(files.rows);
        panels.sidebar->cover(m_list);
        if (files.scripts)
            m_diff->setDiff(*files.scripts);
        setDiffOffered(files.scripts.has_value());
        if (std::exchange(m_isNew, false)) {
            panels.canvas->setMode(CanvasArea::Mode::SideBySide);
            workspace.bringForward(files.scripts ? static_cast<QWidget*>(m_diff) : panels.planText);
            m_list->setFocus();
        }
        emit workspace.statusChanged();
    }

    void makePanels() {
        m_list = new DifferencesPanel(panels.sidebar);
        m_diff = new ScriptDiffPanel;
        workspace.addPage(Page::Diff, m_diff, "Diff");
        connect(m_list, &DifferencesPanel::swapRequested, this, [this] { swap(); });
        connect(m_list, &DifferencesPanel::stopRequested, this, [this] { stop(); });
        connect(m_list, &DifferencesPanel::pointedAt, this,
                [this](const QList<Evidence>& evidence) { light(evidence); });
        connect(m_diff, &ScriptDiffPanel::linePicked, this, [this](Side side, int line) {
            light(madeBy(planOn(side), {m_files.value().names[side], line}));
        });
    }

    void setDiffOffered(bool isOffered) {
        if (!isOffered && panels.texts->currentWidget() == m_diff)
            panels.texts->setCurrentWidget(panels.source);
        panels.texts->setTabVisible(panels.texts->indexOf(m_diff), isOffered);
    }

    /// Back to where the user was.
    void stop() {
        const Sidebar::List list = m_listBefore;
        putAway();
        if (list == Sidebar::List::Problems)
            workspace.surroundings().actions.showProblems->trigger();
        else
            stepper.goTo(stepper.position());
    }

    void putAway() {
        if (std::exchange(m_files, std::nullopt)) {
            panels.sidebar->uncover(m_list);
            setDiffOffered(false);
        }
        cancel();
        emit workspace.statusChanged();
    }

    [[nodiscard]] const Plan& planOn(Side side) const {
        return side == Side::Before ? stepper.comparison().before : stepper.comparison().after;
    }

    void light(const QList<Evidence>& evidence) {
        QList<Spot> spots;
        for (const Evidence& each : evidence) {
            if (each.edgeTo.isEmpty())
                spots << Spot{each.stage, each.op};
        }
        emit workspace.clearingLights();
        panels.view->lightEvidence(evidence, Tone::Plain, Opening::Never);
        panels.planText->light(spots, Tone::Plain);
        lightLinesOf(spots);
    }

    void lightLinesOf(const QList<Spot>& spots) {
        if (!m_files || !stepper.comparesFiles())
            return;
        Sided<QList<int>> lines;
        for (const Side side : bothSides) {
            for (const Spot& spot : spots) {
                const Stage* stage = planOn(side).find(spot.stage);
                for (const Operator* op : stage ? operatorsOf(*stage) : QList<const Operator*>()) {
                    if (spot.isStage() || op->id == spot.op)
                        lines[side] << linesOf(op->source, m_files->names[side]);
                }
            }
        }
        m_diff->light(lines);
        if (!document.error())
            panels.source->pane()->lightLines(lines[stepper.ownSide()], Tone::Plain);
    }

    /// What the document is to be compared with, and what is on show.
    std::optional<OtherInput> m_other;
    std::optional<TwoFiles> m_files;
    /// The other file has just been chosen, so the panels turn to it.
    bool m_isNew = false;
    Sidebar::List m_listBefore = Sidebar::List::Passes;
    DifferencesPanel* m_list = nullptr;
    ScriptDiffPanel* m_diff = nullptr;
    LatestJob<Result<OtherInput>> m_reading;
    LatestJob<TwoFiles> m_comparing;
};

} // namespace

Feature* newComparing(Workspace& workspace) {
    return new Comparing(workspace);
}

} // namespace pigscope
