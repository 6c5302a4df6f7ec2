#include "core/exec/prepare/preparation.h"

#include "core/base/wording.h"
#include "core/exec/prepare/refusals.h"
#include "core/plan/file_links.h"
#include "core/exec/values.h"

namespace pigscope::exec {

CompletePlan prepare(const Plan& plan) {
    const Result<CompletePlan> complete = planToRun(plan);
    if (!complete)
        throw RunError{complete.error()};
    refuseUnrunnable(complete->plan);
    return *complete;
}

QHash<QString, QList<InputFile>> locateInputs(const Plan& plan, const DataSource& data) {
    QHash<QString, QList<InputFile>> inputs;
    for (const LoadResolution& load : resolveLoads(plan, data)) {
        // A temporary file that no stage writes has a message of its own.
        if (!load.files && !isTemporaryPath(load.path))
            abortRun(load.source,
                     phrase("cannot load %1: %2",
                            inQuotes(load.alias.isEmpty() || load.alias.startsWith("macro_") ? load.path
                                                                                             : load.alias),
                            load.files.error().message));
        inputs[load.path] = load.files.value_or(QList<InputFile>());
    }
    return inputs;
}

} // namespace pigscope::exec
