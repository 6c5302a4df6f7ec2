#pragma once

#include "core/learn/judge.h"

namespace pigscope {

/// A step with all its numbers and its answer worked out. Its texts are Markdown.
struct LessonPage {
    Staging staging;
    QString text;
    QString afterwards;
    QString hint;
    std::optional<Question> question;
};

/// An error is at the step.
Result<LessonPage> pageOf(const LessonStep& step, const std::atomic<bool>* cancel = nullptr);

/// What only playing shows: each step that cannot be worked out, and each solution that is none.
QList<Diagnostic> faultsInPlaying(const Lesson& lesson, const std::atomic<bool>* cancel = nullptr);

} // namespace pigscope
