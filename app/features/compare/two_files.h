#pragma once

#include "app/document/stepper.h"
#include "views/compare/difference_rows.h"
#include "views/compare/script_diff.h"

namespace pigscope {

/// A document's plan and another file's in their order, titled by the files' names.
Comparison besideOtherFile(const Inspection& own, const OtherInput& other, Engine engine);

/// All that the window shows of two files.
struct TwoFiles {
    Comparison plans;
    QList<DifferenceRow> rows;
    /// As the plans' source locations name them.
    Sided<QString> names;
    /// Where both are scripts.
    std::optional<ScriptDiff> scripts;
};

// These take a while, and belong on a worker thread.
TwoFiles compareFiles(const Inspection& own, const InspectOptions& options, const OtherInput& other,
                      Engine engine);
/// A saved inspection brings its own options.
Result<OtherInput> inspectOther(const SourceText& file, const InspectOptions& options);

} // namespace pigscope
