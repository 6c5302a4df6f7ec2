#include "core/learn/judge.h"

#include "core/base/wording.h"

#include <QFileInfo>

namespace pigscope {
namespace {

Question aboutTheRule(Prediction::Kind kind, const Decision& decision) {
    if (kind == Prediction::Kind::Fires)
        return {phrase("Will the rule apply to %1?", inQuotes(decision.subject)),
                {"Yes", "No"},
                {decision.outcome == Outcome::Blocked ? "No" : "Yes"}};
    Question question{phrase("Which criterion fails for %1?", inQuotes(decision.subject))};
    for (const Finding& finding : decision.findings) {
        question.choices << finding.criterion->title;
        if (finding.blocks())
            question.rightAnswers << finding.criterion->title;
    }
    question.choices << "None: the rule applies";
    if (question.rightAnswers.isEmpty())
        question.rightAnswers << question.choices.last();
    return question;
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

Result<Question> questionFor(const Prediction& prediction, const Staging& staging) {
    const Measure& measure = prediction.measure;
    if (prediction.kind == Prediction::Kind::Number) {
        return staging.valueOf(measure).map([&](qint64 value) {
            return Question{
                phrase("How many %1?", titleOf(measure, staging.trace().opened.engine())), {}, {toText(value)}};
        });
    }
    if (prediction.kind == Prediction::Kind::Trend) {
        return staging.valueOf({measure.id, true}).and_then([&](qint64 before) {
            return staging.valueOf({measure.id, false}).map([&](qint64 after) {
                const QStringList choices = {"It goes down", "It stays the same", "It goes up"};
                return Question{phrase("What does the rule do to the number of %1?",
                                       titleOf(measure, staging.trace().opened.engine())),
                                choices,
                                {choices[after < before    ? 0
                                         : after == before ? 1
                                                           : 2]}};
            });
        });
    }
    if (!staging.comparison.verdict)
        return failure({staging.inspection.source.name},
                       "the pass makes no decision here, so there is nothing to predict");
    return aboutTheRule(prediction.kind, *staging.comparison.verdict);
}

Result<QList<Goal>> judgeChallenge(const Challenge& challenge, const Scene& scene, const QString& script,
                                   const std::atomic<bool>* cancel) {
    InspectOptions options = scene.options;
    options.passes.forced.clear();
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
    return goals << Goal{!staging.run->differs(), staging.run->verdict() + '.'};
}

} // namespace pigscope
