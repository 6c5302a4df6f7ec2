#pragma once

#include "core/base/text_file.h"
#include "core/formats/logs/run_overlay.h"
#include "core/passes/driver.h"

namespace pigscope {

/// The summary of a Tez run, laid over one of an inspection's plans.
struct RecordedRun {
    RunSummary summary;
    /// The plan as Pig ran it: plan text as it was opened, or a script after the passes.
    Plan plan;
    RunFigures figures;
};

/// Fails with the reason if the summary is not of these plans.
Result<RecordedRun> recordedRun(const RunSummary& summary, const QList<Trace>& traces);

/// The run summary in a text, which may be a whole log.
Result<RunSummary> readRunSummary(const SourceText& source);

} // namespace pigscope
