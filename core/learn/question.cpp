#include "core/advice/rule.h"
#include "core/base/wording.h"
#include "core/learn/judge.h"
#include "core/passes/holdings.h"

#include <QRegularExpression>

namespace pigscope {
namespace {

tl::unexpected<Diagnostic> unaskable(const Staging& staging, const QString& why) {
    return failure({staging.inspection.source.name}, why);
}

Result<Question> aboutCriteria(const Prediction& prediction, const Decision& decision, const Staging& staging) {
    Question question{phrase("Which criterion fails for %1?", inQuotes(decision.subject))};
    for (const Finding& finding : decision.findings) {
        if (!prediction.among.isEmpty() && !prediction.among.contains(finding.criterion->id))
            continue;
        question.choices << finding.criterion->title;
        if (finding.blocks())
            question.rightAnswers << finding.criterion->title;
    }
    question.choices << "None: the rule applies";
    if (std::ranges::none_of(decision.findings, &Finding::blocks))
        question.rightAnswers << question.choices.last();
    if (question.rightAnswers.isEmpty())
        return unaskable(staging, "the rule is blocked by a criterion that is not among the choices");
    return question;
}

Result<Question> aboutHolding(const Prediction& prediction, const Decision& decision, const Staging& staging) {
    // In the order of Holding.
    const QStringList choices = {"Only partial results", "One row at a time", "One batch at a time",
                                 "All the rows of a key"};
    const Plan& plan = staging.comparison.after;
    const Stage* stage = plan.find(decision.target);
    const QList<HeldInput> inputs =
        stage ? holdingsOf(plan, *stage).value_or(Holdings()).inputs : QList<HeldInput>();
    const auto held = std::ranges::find(inputs, prediction.input, &HeldInput::name);
    if (held == inputs.end() || held->holding == Holding::Unknown)
        return unaskable(staging,
                         phrase("this step does not say what is held of %1", inQuotes(prediction.input)));
    return Question{phrase("What will be in memory of %1?", inQuotes(prediction.input)),
                    choices,
                    {choices[static_cast<qsizetype>(held->holding)]}};
}

Result<Question> aboutTheRule(const Prediction& prediction, const Staging& staging) {
    if (!staging.comparison.verdict)
        return unaskable(staging, "the pass makes no decision here, so there is nothing to predict");
    const Decision& decision = *staging.comparison.verdict;
    if (prediction.kind == Prediction::Kind::Criterion)
        return aboutCriteria(prediction, decision, staging);
    if (prediction.kind == Prediction::Kind::Holding)
        return aboutHolding(prediction, decision, staging);
    const bool isBlocked = decision.outcome == Outcome::Blocked;
    if (prediction.kind == Prediction::Kind::Fires)
        return Question{phrase("Will the rule apply to %1?", inQuotes(decision.subject)),
                        {"Yes", "No"},
                        {isBlocked ? "No" : "Yes"}};
    if (!decision.shuffle)
        return unaskable(staging, "this step is not about a join");
    const QStringList choices = decision.inputs + QStringList{"None of them"};
    return Question{phrase("Which input of %1 will stream?", inQuotes(decision.subject)),
                    choices,
                    {isBlocked ? choices.last() : choices[decision.shuffle->streamedInput]}};
}

Result<Question> aboutProblems(const Prediction& prediction, const Staging& staging) {
    if (staging.problems.isEmpty())
        return unaskable(staging, "there is no problem here, so there is nothing to predict");
    Question question{"What is the worst problem?", {}, {staging.problems.first().rule->title}};
    for (const advice::Rule* rule : advice::allRules()) {
        if (prediction.among.isEmpty() || prediction.among.contains(QString(rule->id)))
            question.choices << rule->title;
    }
    if (!question.choices.contains(question.rightAnswers.first()))
        return unaskable(staging, "the worst problem is not among the choices");
    return question;
}

/// For what is shown as plain text, from which `filledIn`'s escapes must go again.
Result<QString> plainlyFilledIn(const QString& text, const Staging& staging) {
    static const QRegularExpression escape(R"(\\([[:punct:]]))");
    return staging.filledIn(text).map([](QString filled) { return filled.replace(escape, R"(\1)"); });
}

qint64 numberIn(const QString& choice) {
    static const QRegularExpression number(R"(\d[\d,]*)");
    return number.match(choice).captured().remove(',').toLongLong();
}

Result<Question> aboutNumber(const Prediction& prediction, const Staging& staging) {
    const Result<qint64> value = staging.valueOf(prediction.measure);
    if (!value)
        return tl::make_unexpected(value.error());
    Question question{phrase("How many %1?", titleOf(prediction.measure, staging.trace().opened.engine()))};
    for (const QString& written : prediction.choices) {
        const Result<QString> choice = plainlyFilledIn(written, staging);
        if (!choice)
            return tl::make_unexpected(choice.error());
        question.choices << *choice;
        if (numberIn(*choice) == *value)
            question.rightAnswers << *choice;
    }
    if (question.choices.isEmpty())
        question.rightAnswers << toText(*value);
    if (question.rightAnswers.size() != 1)
        return unaskable(staging, phrase("exactly one choice must have the answer, which is %1", *value));
    return question;
}

Result<Question> aboutTrend(const Measure& measure, const Staging& staging) {
    return staging.valueOf({measure.id, true}).and_then([&](qint64 before) {
        return staging.valueOf({measure.id, false}).map([&](qint64 after) {
            const QStringList choices = {"It goes down", "It stays the same", "It goes up"};
            const QString text = phrase("What does the rule do to the number of %1?",
                                        titleOf(measure, staging.trace().opened.engine()));
            return Question{text, choices, {choices[(after >= before ? 1 : 0) + (after > before ? 1 : 0)]}};
        });
    });
}

Result<Question> inOwnWords(Question question, const Prediction& prediction, const Staging& staging) {
    const Result<QString> text = plainlyFilledIn(prediction.question, staging);
    const Result<QString> answer = plainlyFilledIn(prediction.answer, staging);
    const Result<QString> reason = staging.filledIn(prediction.reason);
    if (!text || !answer || !reason)
        return tl::make_unexpected(!text ? text.error() : !answer ? answer.error() : reason.error());
    if (!answer->isEmpty() && !question.rightAnswers.contains(*answer, Qt::CaseInsensitive))
        return unaskable(staging, phrase("the lesson was written for the answer %1, but it is %2",
                                         inQuotes(*answer), inQuotes(question.rightAnswers.first())));
    question.text = text->isEmpty() ? question.text : *text;
    question.reason = *reason;
    return question;
}

} // namespace

Result<Question> questionFor(const Prediction& prediction, const Staging& staging) {
    using Kind = Prediction::Kind;
    return (prediction.kind == Kind::Number    ? aboutNumber(prediction, staging)
            : prediction.kind == Kind::Trend   ? aboutTrend(prediction.measure, staging)
            : prediction.kind == Kind::Finding ? aboutProblems(prediction, staging)
                                               : aboutTheRule(prediction, staging))
        .and_then([&](const Question& question) { return inOwnWords(question, prediction, staging); });
}

} // namespace pigscope
