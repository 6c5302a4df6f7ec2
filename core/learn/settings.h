#pragma once

#include "core/learn/lesson.h"

/// The `key: value` lines of a lesson's blocks.
namespace pigscope::learn {

struct Setting {
    /// In lower case.
    QString key;
    QString value;
    SourceLocation source;
};

Result<void> setScene(Scene& scene, const Setting& setting);
Result<void> setPrediction(LessonStep& step, const Setting& setting);
Result<void> setChallenge(LessonStep& step, const Setting& setting);

} // namespace pigscope::learn
