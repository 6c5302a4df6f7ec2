#include "core/learn/judge.h"

#include "core/base/wording.h"

#include <QFileInfo>

namespace pigscope {
namespace {

Goal storesTheSameRows(const StepRun& run) {
    Goal goal{!run.differs(), run.verdict() + '.'};
    for (const OutputComparison& output : run.comparison.value_or(RunComparison()).outputs) {
        goal.rows << output.differences;
        if (output.rowsBefore > 0 && output.rowsAfter == 0)
            goal.sentence += phrase(" Nothing is stored in %1.", inQuotes(output.name));
    }
    return goal;
}

Goal appliesEverywhere(const Pass& pass, const Trace& trace) {
    const std::optional<TracePosition> whole = positionOf(trace, &pass);
    QList<Decision> candidates = whole ? compareAt(trace, *whole).decisions : QList<Decision>();
    candidates.removeIf([](const Decision& decision) { return !decision.candidate; });
    for (const Decision& decision : std::as_const(candidates)) {
        if (decision.outcome != Outcome::Applied)
            return {false, decision.headline + ". " + decision.findingsByUrgency().first().reason};
    }
    if (candidates.isEmpty())
        return {false, phrase("%1 finds nothing to apply to.", pass.info().title)};
    return {true, candidates.first().headline + '.'};
}

} // namespace

Result<QList<Goal>> judgeChallenge(const Challenge& challenge, const Scene& scene, const QString& script,
                                   const std::atomic<bool>* cancel) {
    InspectOptions options = scene.options;
    options.passes.forced.clear();
    options.summary.reset();
    const Result<Inspection> given = inspect(scene.sample, options);
    const Result<Inspection> edited = inspect({scene.sample.name, script}, options);
    if (!given || !edited)
        return tl::make_unexpected(given ? edited.error() : given.error());

    const Comparison both{.before = given->traces.first().result(),
                          .after = edited->traces.first().result(),
                          .twoPlans = TwoPlans()};
    const Staging staging{
        *edited, {}, both, runStep(both, {.data = {QFileInfo(scene.sample.name).path()}, .cancel = cancel})};
    if (!staging.run)
        return tl::make_unexpected(staging.run.error());

    QList<Goal> goals;
    if (challenge.applies)
        goals << appliesEverywhere(*challenge.applies, staging.trace());
    if (challenge.lowers) {
        const qint64 from = staging.valueOf({challenge.lowers->id, true}).value();
        const qint64 to = staging.valueOf({challenge.lowers->id, false}).value();
        goals << Goal{to < from, phrase("The number of %1 was %2, and is now %3.",
                                        titleOf(*challenge.lowers, staging.trace().opened.engine()), from, to)};
    }
    return goals << storesTheSameRows(*staging.run);
}

} // namespace pigscope
