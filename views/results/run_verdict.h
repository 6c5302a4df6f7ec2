#pragma once

#include "core/inspect/step_run.h"
#include "core/passes/pig_defect.h"
#include "views/picture/picture.h"
#include "views/style/theme.h"

namespace pigscope {

/// What has changed since a run.
enum class Outdated { No, ByScript, ByData };

/// What a run's rows must be read with.
struct RunContext {
    /// Of the two plans: "Before" and "After", "Now" and "With the fix".
    Sided<QString> names;
    /// "./sample".
    QString data;
    /// The plan after was made in spite of a criterion, at this step or an earlier one.
    bool isForced = false;
    /// Where Pig, and so Pigscope, can give other rows than the script means.
    std::optional<PigDefect> defect;
    /// The outputs that were not run.
    QStringList leftOut;
    Outdated outdated = Outdated::No;
};

/// "The script has changed since this run."
QString toText(Outdated cause);

struct RunVerdict {
    /// `Holds` only where equal rows are also right ones, as far as is known.
    Tone tone = Tone::Plain;
    /// "Same 4 rows".
    QString headline;
    /// What was run, or why the headline is not the whole truth.
    QString grounds;
};

RunVerdict verdictOn(const StepRun& run, const RunContext& context);
/// What was made up, lost or assumed on the way.
QStringList notesOn(const StepRun& run);

} // namespace pigscope
