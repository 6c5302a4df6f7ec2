#include "app/dialogs/dialogs.h"
#include "app/dialogs/export_dialog.h"
#include "app/features/compare/two_files.h"
#include "app/features/problems/diagnosis.h"
#include "app/workspace/feature.h"
#include "core/base/output_guard.h"
#include "core/base/text_file.h"
#include "core/inspect/engines.h"
#include "core/inspect/sharing.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/banner.h"
#include "views/shuffle/shuffle_player.h"
#include "views/sidebar/sidebar.h"
#include "views/teaching/player_export.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include <list>

namespace pigscope {
namespace {

/// What a tab shows, for another thread to make anew without its credentials.
struct OnShow {
    Inspection inspection;
    InspectOptions options;
    Engine engine = Engine::MapReduce;
    TracePosition position;
    bool showsAfter = true;
    std::optional<OtherInput> other;

    [[nodiscard]] Result<QList<Comparison>> stepsIn(const Inspection& shared, bool allSteps) const {
        if (other) {
            return sharedInspection(other->inspection, other->options).map([&](const Inspection& first) {
                return QList{other->isFix
                                 ? besideFix(*traceFor(shared, engine), first)
                                 : besideOtherFile(shared,
                                                   {.inspection = first, .standsSecond = other->standsSecond},
                                                   engine)};
            });
        }
        const Trace& trace = *traceFor(shared, engine);
        if (allSteps)
            return allStepsOf(trace);
        // A lesson may be holding back the plan after the step.
        const Comparison step = compareAt(trace, position);
        return QList{showsAfter || !step.hasAfter() ? step : Comparison{nullptr, step.before, step.before}};
    }

    [[nodiscard]] Result<ExportRequest> filled(ExportRequest request, bool allSteps,
                                               const std::atomic<bool>& cancelled) const {
        if (request.format == ExportFormat::Html && !other && (allSteps || showsAfter))
            request.assessment = assess(inspection, options, {engine}, &cancelled);
        request.options = sharedInput(inspection, options).optionTexts();
        return sharedInspection(inspection, options).and_then([&](const Inspection& shared) {
            request.source = shared.source;
            if (allSteps)
                request.run = shared.run;
            return stepsIn(shared, allSteps).map([&](const QList<Comparison>& steps) {
                request.steps = steps;
                return request;
            });
        });
    }
};

/// Takes what is on show out of the window: as a picture, a report, or an inspection that opens again.
class Exporting : public Feature {
public:
    using Feature::Feature;

    void bind(Binding& binding) override {
        const Actions& actions = binding.actions;
        binding.on(actions.exportAs, [this] { askAndExport(); });
        binding.on(actions.copyPicture, [this] { start({.format = ExportFormat::Png}, {}); });
        binding.on(actions.saveInspection, [this] { save(); });
        binding.follow(&document, &Document::planChanged, [this, &actions] {
            for (QAction* action : {actions.exportAs, actions.copyPicture})
                action->setEnabled(document.inspection() != nullptr);
        });
    }

    [[nodiscard]] Activity activity() const override {
        Activity slowest = Activity::when(m_copying.isBusy(), Doing::Exporting, m_copying.progress());
        for (const Job& job : m_writing)
            slowest = std::min(slowest, Activity::when(job.isBusy(), Doing::Exporting, job.progress()));
        return slowest;
    }

    void cancel() override {
        m_copying.cancel();
        m_writing.clear();
    }

private:
    using Job = StoppableJob<Result<Exported>>;

    /// Null unless it is in sight, with a film.
    [[nodiscard]] const ShufflePlayer* playing() const {
        const auto* player = qobject_cast<const ShufflePlayer*>(workspace.page(Page::Shuffle));
        return player && player->isVisible() && player->film() ? player : nullptr;
    }

    /// It is taken before any question, during which the file may change.
    [[nodiscard]] std::optional<PlayerExport> playerOnShow() const {
        const ShufflePlayer* player = playing();
        if (!player || !player->subject())
            return std::nullopt;
        return PlayerExport{
            *document.inspection(), document.optionsOfPlan(),  stepper.engine(), player->subject().value(),
            player->film()->wishes, {.data = document.data()}, *player->film(),  player->mode()};
    }

    [[nodiscard]] ExportContents contents() const {
        const SharedInput shared = sharedInput(*document.inspection(), document.optionsOfPlan());
        const std::optional<OtherInput>& other = stepper.other();
        return {shared.optionTexts(), shared.leftOut,
                shared.isMasked || (other && sharedInput(other->inspection, other->options).isMasked),
                document.error().has_value(),
                !playing()
                    ? std::nullopt
                    : std::optional(playing()->film()->isMadeUp ? PlayerRows::MadeUp : PlayerRows::UsersOwn)};
    }

    [[nodiscard]] QStringList inputs() const {
        return document.otherInputs() + stepper.comparedInputs() + QStringList{document.path()};
    }

    void askAndExport() {
        const std::optional<PlayerExport> player = playerOnShow();
        const std::optional<ExportChoice> choice = askWhatToExport(&workspace, m_last, contents());
        if (!choice)
            return;
        if (choice->isPlayer && player)
            return askAndExportPlayer(*player, choice->dark);
        m_last = *choice;
        const QString path = choice->toClipboard ? QString()
                                                 : askWhereToSave(&workspace, "Export", document.path(),
                                                                  endingOf(choice->format));
        if (choice->toClipboard || !path.isEmpty())
            start(*choice, path);
    }

    void askAndExportPlayer(PlayerExport request, bool dark) {
        const QString path = askWhereToSave(&workspace, "Export the Player", document.path(), "html");
        if (path.isEmpty())
            return;
        if (const Result<void> spared = checkSparesInputs(path, inputs() << document.savedIn()); !spared)
            return panels.banner->showError(spared.error());
        request.dark = dark;
        m_writing.emplace_back().start(
            [request, path](JobControl& control) {
                PlayerExport stoppable = request;
                stoppable.run.cancel = &control.cancelled;
                return exportPlayer(stoppable)
                    .and_then([&](const QByteArray& page) { return writeFile(path, page); })
                    .map([] { return Exported{ExportFormat::Html}; });
            },
            [this, path](const Result<Exported>& exported) { finish(exported, path); });
        emit workspace.statusChanged();
    }

    void start(const ExportChoice& choice, const QString& path) {
        if (const Result<void> spared = checkSparesInputs(path, inputs() << document.savedIn()); !spared)
            return panels.banner->showError(spared.error());
        ExportRequest request{.format = exportFormatOf(path).value_or(choice.format),
                              .path = path,
                              .side = choice.side,
                              .dark = choice.dark,
                              .scale = choice.scale,
                              .layoutHelper = workspace.surroundings().layoutHelper};
        if (!choice.allSteps || stepper.comparesFiles()) {
            request.open = panels.view->openOperators();
            request.picture = panels.view->pictureOptions();
        }
        // Among the problems the plan is shown whole, and a report is still of the passes.
        const bool isWhole = panels.sidebar->list() == Sidebar::List::Problems;
        const OnShow shown{*document.inspection(),
                           document.optionsOfPlan(),
                           stepper.engine(),
                           isWhole ? TracePosition{.part = stepper.comparison().part} : stepper.position(),
                           stepper.comparison().hasAfter(),
                           stepper.showsFix() && choice.allSteps ? std::nullopt : stepper.other()};
        // A new copy replaces the one before. Every file is written.
        m_writing.remove_if([](const Job& job) { return !job.isBusy(); });
        (path.isEmpty() ? m_copying : m_writing.emplace_back())
            .start(
                [request, shown, allSteps = choice.allSteps](JobControl& control) {
                    const auto report = [&](qsizetype done, qsizetype total) {
                        control.progress =
                            static_cast<double>(done) / static_cast<double>(std::max<qsizetype>(total, 1));
                        return !control.cancelled;
                    };
                    return shown.filled(request, allSteps, control.cancelled)
                        .and_then([&](const ExportRequest& whole) { return runExport(whole, report); });
                },
                [this, path](const Result<Exported>& exported) { finish(exported, path); });
        emit workspace.statusChanged();
    }

    void finish(const Result<Exported>& exported, const QString& path) {
        if (exported && path.isEmpty())
            QGuiApplication::clipboard()->setMimeData(exported->toMimeData().release());
        if (exported)
            emit workspace.reported(path.isEmpty() ? "Copied to the clipboard" : "Exported " + path);
        else
            panels.banner->showError(exported.error());
        emit workspace.statusChanged();
    }

    void save() {
        const QString path =
            askWhereToSave(&workspace, "Save the Inspection", document.path(), savedInspectionEnding);
        if (path.isEmpty())
            return;
        SavedInspection saved{.source = document.source(),
                              .options = document.options(),
                              .bookmark = Bookmark::at(stepper.trace(), stepper.position())};
        saved.options.data.folder = document.data().folder;
        const Result<void> written =
            checkSparesInputs(path, inputs()).and_then([&] { return saveInspection(saved, path); });
        if (!written)
            return panels.banner->showError(written.error());
        if (const QList<Diagnostic> warnings = inputToSave(saved.source, saved.options).warnings;
            !warnings.isEmpty())
            panels.banner->showWarnings(warnings);
        // A script with no file of its own now has its edits kept there.
        if (!document.isOnDisk())
            document.setFileText(document.source());
        emit workspace.saved(path);
    }

    ExportChoice m_last;
    Job m_copying;
    std::list<Job> m_writing;
};

} // namespace

Feature* newExporting(Workspace& workspace) {
    return new Exporting(workspace);
}

} // namespace pigscope
