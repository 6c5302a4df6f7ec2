#include "app/workspace/feature.h"
#include "core/formats/logs/run_log.h"
#include "views/canvas/comparison_view.h"
#include "views/results/run_figures.h"
#include "views/text/source_panel.h"
#include "views/text/text_pane.h"

#include <QBuffer>
#include <QDropEvent>
#include <QMimeData>
#include <QUrl>

namespace pigscope {
namespace {

bool isLogOfRun(const QString& text) {
    QByteArray bytes = text.toUtf8();
    QBuffer buffer(&bytes);
    if (!buffer.open(QIODevice::ReadOnly))
        return false;
    const Result<RunSummary> log = readRunLog(buffer, {});
    return log && !log->stages.isEmpty() && !isScript({{}, text});
}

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
        panels.source->pane()->divertInsertions([this](const QString& text) {
            const bool isLog = isLogOfRun(text);
            if (isLog)
                emit workspace.openWanted({"Pasted text", text});
            return isLog;
        });
        panels.source->pane()->installEventFilter(this);
        panels.source->pane()->viewport()->installEventFilter(this);
    }

protected:
    /// A file that is dropped on the script is the window's to open.
    bool eventFilter(QObject*, QEvent* event) override {
        const auto* drop = dynamic_cast<const QDropEvent*>(event);
        const bool isForWindow = drop && drop->mimeData()->urls().value(0).isLocalFile();
        if (isForWindow)
            event->ignore();
        return isForWindow;
    }
};

} // namespace

Feature* newRecording(Workspace& workspace) {
    return new Recording(workspace);
}

} // namespace pigscope
