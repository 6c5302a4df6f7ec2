#include "app/dialogs/dialogs.h"
#include "app/dialogs/export_dialog.h"
#include "app/workspace/feature.h"
#include "core/inspect/options_in_force.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/banner.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace pigscope {
namespace {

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
        return Activity::when(m_job.isBusy(), "Exporting…", m_job.progress());
    }
    void cancel() override { m_job.cancel(); }

private:
    void askAndExport() {
        const std::optional<ExportChoice> choice = askWhatToExport(&workspace, m_last);
        if (!choice)
            return;
        m_last = *choice;
        const QString path = choice->toClipboard ? QString()
                                                 : askWhereToSave(&workspace, "Export", document.path(),
                                                                  endingOf(choice->format));
        if (choice->toClipboard || !path.isEmpty())
            start(*choice, path);
    }

    void start(const ExportChoice& choice, const QString& path) {
        ExportRequest request{.format = exportFormatOf(path).value_or(choice.format),
                              .path = path,
                              .side = choice.side,
                              .dark = choice.dark,
                              .scale = choice.scale,
                              .source = document.inspection()->source,
                              .layoutHelper = workspace.surroundings().layoutHelper};
        for (const OptionInForce& option : optionsInForce(document.options()))
            request.options << option.text;
        if (choice.allSteps && !stepper.comparison().twoPlans) {
            request.steps = allStepsOf(stepper.trace());
        } else {
            request.steps = {stepper.comparison()};
            request.open = panels.view->openOperators();
            request.picture = panels.view->pictureOptions();
        }
        m_job.start(
            [request](JobControl& control) {
                return runExport(request, [&](qsizetype done, qsizetype total) {
                    control.progress =
                        static_cast<double>(done) / static_cast<double>(std::max<qsizetype>(total, 1));
                    return !control.cancelled;
                });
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
        const DataSource data = document.data();
        const SavedInspection saved{document.source(), document.options(), data.folder, data.replacements,
                                    Bookmark::at(stepper.trace(), stepper.position())};
        if (const Result<void> written = saveInspection(saved, path); !written)
            return panels.banner->showError(written.error());
        // A script with no file of its own now has its edits kept there.
        if (!document.isOnDisk())
            document.setFileText(document.source().text);
        emit workspace.saved(path);
    }

    ExportChoice m_last;
    StoppableJob<Result<Exported>> m_job;
};

} // namespace

Feature* newExporting(Workspace& workspace) {
    return new Exporting(workspace);
}

} // namespace pigscope
