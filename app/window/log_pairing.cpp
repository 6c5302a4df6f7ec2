#include "app/window/log_pairing.h"

#include "core/inspect/recorded_run.h"

namespace pigscope {
namespace {

/// Null unless it tells of a stage.
const RunSummary* logIn(const Inspection* inspection) {
    return inspection && inspection->run && !inspection->run->summary.stages.isEmpty()
               ? &inspection->run->summary
               : nullptr;
}

Result<void> layOver(Document& document, const RunSummary& log) {
    return recordedRun(log, document.inspection()->traces).map([&](const RecordedRun&) {
        document.changeOptions([&](InspectOptions& options) { options.summary = log; });
    });
}

} // namespace

Result<bool> layPastedLogOver(Workspace& tab, const OpenedInput& input) {
    const RunSummary* log = input.inspection ? logIn(&*input.inspection) : nullptr;
    if (!log || !input.path.isEmpty() || input.isScript || !tab.document().isScript() ||
        !tab.document().inspection())
        return false;
    return layOver(tab.document(), *log).map([] { return true; });
}

Workspace* layRunsOverPlans(const QList<Workspace*>& tabs, const Workspace* justOpened) {
    Workspace* paired = nullptr;
    for (Workspace* source : tabs) {
        const RunSummary* log = logIn(source->document().inspection());
        for (Workspace* target : log ? tabs : QList<Workspace*>()) {
            const Inspection* plan = target->document().inspection();
            // Figures that were taken back stay so.
            const bool isNew = source == justOpened || target == justOpened;
            if (isNew && plan && !plan->run && layOver(target->document(), *log) &&
                !source->document().isScript())
                paired = target;
        }
    }
    return paired;
}

} // namespace pigscope
