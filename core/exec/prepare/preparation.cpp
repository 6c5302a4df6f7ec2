#include "core/exec/prepare/preparation.h"

#include "core/base/wording.h"
#include "core/exec/prepare/refusals.h"
#include "core/exec/values.h"
#include "core/plan/file_links.h"

namespace pigscope::exec {

CompletePlan prepare(const Plan& plan) {
    const Result<CompletePlan> complete = planToRun(plan);
    if (!complete)
        throw RunError{complete.error()};
    refuseUnrunnable(complete->plan);
    return *complete;
}

LocatedInputs locateInputs(const Plan& plan, const Plan& whole, const DataSource& data) {
    QSet<QString> needed;
    for (const Stage* stage : plan.stages()) {
        for (const Operator* load : operatorsOfKind<ops::Load>(*stage))
            needed << load->as<ops::Load>()->path;
    }
    LocatedInputs inputs;
    std::optional<Diagnostic> missing;
    for (const LoadResolution& load : resolveLoads(whole, data)) {
        inputs.files[load.path] = load.files.value_or(QList<InputFile>());
        if (!load.standIns.isEmpty())
            inputs.mappings << Diagnostic{
                load.source, phrase("%1 is read from %2", inQuotes(load.path), listed(load.standIns))};
        // A temporary file that no stage writes has a message of its own.
        if (load.files || isTemporaryPath(load.path) || !needed.contains(load.path))
            continue;
        const QString name = load.alias.isEmpty() || load.alias.startsWith("macro_") ? load.path : load.alias;
        missing = missing.value_or(
            Diagnostic{load.source, phrase("cannot load %1: %2", inQuotes(name), load.files.error().message)});
        missing->options << load.files.error().options;
    }
    if (missing)
        throw RunError{*missing};
    for (const auto& [path, file] : data.replacements.asKeyValueRange()) {
        if (!inputs.files.contains(path))
            inputs.warnings << Diagnostic{
                {}, phrase("%1 is not read, as no LOAD has the path %2", file, inQuotes(path))};
    }
    return inputs;
}

} // namespace pigscope::exec
