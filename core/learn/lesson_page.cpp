#include "core/learn/lesson_page.h"

namespace pigscope {
namespace {

Result<LessonPage> filledPage(const LessonStep& step, const Staging& staging) {
    LessonPage page{staging, step.text, step.afterwards, step.challenge.value_or(Challenge()).hint};
    for (QString* text : {&page.text, &page.afterwards, &page.hint}) {
        const Result<QString> filled = staging.filledIn(*text);
        if (!filled)
            return tl::make_unexpected(filled.error());
        *text = filled->trimmed();
    }
    if (!step.prediction)
        return page;
    return questionFor(*step.prediction, staging).map([&](const Question& question) {
        page.question = question;
        return page;
    });
}

Result<void> checkSolution(const LessonStep& step, const std::atomic<bool>* cancel) {
    if (!step.challenge || step.challenge->solution.isEmpty())
        return {};
    const Result<QList<Goal>> goals =
        judgeChallenge(*step.challenge, step.scene, step.challenge->solution, cancel);
    if (!goals)
        return failure(step.source, "the solution does not run: " + goals.error().message);
    if (const auto unmet = std::ranges::find(*goals, false, &Goal::isMet); unmet != goals->end())
        return failure(step.source, "the solution does not solve the challenge. " + unmet->sentence);
    return {};
}

} // namespace

Result<LessonPage> pageOf(const LessonStep& step, const std::atomic<bool>* cancel) {
    return stage(step.scene, cancel)
        .and_then([&](const Staging& staging) { return filledPage(step, staging); })
        .map_error([&](const Diagnostic& error) {
            return Diagnostic{step.source, error.toString()};
        });
}

QList<Diagnostic> faultsInPlaying(const Lesson& lesson, const std::atomic<bool>* cancel) {
    QList<Diagnostic> faults;
    for (const LessonStep& step : lesson.steps) {
        const Result<void> played =
            pageOf(step, cancel).and_then([&](const LessonPage&) { return checkSolution(step, cancel); });
        if (!played)
            faults << played.error();
    }
    return faults;
}

} // namespace pigscope
