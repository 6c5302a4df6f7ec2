#include "core/advice/blind_spots.h"

#include "core/advice/measurement.h"

namespace pigscope::advice {
namespace {

/// The first statements whose rows were not counted. Those after them follow.
QList<Diagnostic> unmeasuredStatementsOf(const Workload& workload) {
    const auto isMeasured = [&](latin::RelationId id) {
        return workload.measurement &&
               workload.measurement->scales.contains(StatementKey(workload.written[id]));
    };
    QList<Diagnostic> spots;
    for (const latin::RelationId id : workload.inOrder()) {
        const latin::Relation& relation = workload.written[id];
        if (isMeasured(id) || !relation.after.isEmpty() || !std::ranges::all_of(relation.inputs, isMeasured))
            continue;
        const Diagnostic spot{
            relation.op.source,
            phrase("the rows of %1 are not measured, nor any that are made from them: %2",
                   inQuotes(relation.op.alias),
                   QString(relation.inputs.isEmpty() ? "its file is not here, or its loader is unknown"
                                                     : "they rest on code that Pigscope cannot run"))};
        if (!spots.contains(spot))
            spots << spot;
    }
    return spots;
}

} // namespace

QList<Diagnostic> blindSpotsOf(const Workload& workload, const AdviceOptions& options) {
    const bool expectsData = options.usesData && !workload.runError &&
                             (workload.measurement || options.inspect.data != DataSource());
    QList<Diagnostic> spots = expectsData ? unmeasuredStatementsOf(workload) : QList<Diagnostic>();
    const QList<ScriptParameter>& parameters = workload.inspection.outline.parameters;
    if (const auto missing = std::ranges::find(parameters, false, &ScriptParameter::hasValue);
        workload.inspection.run && missing != parameters.end())
        spots << Diagnostic{missing->location, "the log's inputs are matched by their paths, so findings "
                                               "about sizes need the values of the parameters in those"};
    return spots;
}

} // namespace pigscope::advice
