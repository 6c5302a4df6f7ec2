#include "core/learn/judge.h"
#include "core/learn/lesson.h"
#include "core/learn/staging.h"
#include "tests/fuzz/inputs.h"
#include "tests/fuzz/targets.h"

namespace pigscope::fuzz {
namespace {

/// It lies among the real lessons, so that it finds their samples.
Result<Lesson> lessonIn(const QByteArray& bytes) {
    return decoded(bytes, PIGSCOPE_SOURCE_DIR "/resources/lessons/input.md").and_then(readLesson);
}

void readOnly(const QByteArray& bytes) {
    std::ignore = lessonIn(bytes);
}

void playLastStep(const QByteArray& bytes) {
    const Result<Lesson> lesson = lessonIn(bytes);
    if (!lesson)
        return;
    const LessonStep& step = lesson->steps.last();
    const Result<Staging> staging = stage(step.scene);
    if (!staging)
        return;
    std::ignore = staging->filledIn(step.text + step.afterwards);
    if (step.prediction)
        std::ignore = questionFor(*step.prediction, *staging);
    if (step.challenge)
        std::ignore = judgeChallenge(*step.challenge, step.scene, step.scene.sample.text);
}

/// Each step of each lesson, after the first one, which names the sample.
QList<QByteArray> lessonSeeds() {
    QList<QByteArray> seeds;
    for (const QByteArray& lesson : filesIn({"resources/lessons"}, {"[0-9]*.md"})) {
        const QStringList sections = QString::fromUtf8(lesson).split("\n## ");
        for (const QString& step : sections.mid(2))
            seeds << QStringList{sections[0], sections[1], step}.join("\n## ").toUtf8();
    }
    return seeds;
}

} // namespace

Target lessonTarget() {
    return {"lesson", {readOnly, readOnly, playLastStep}, lessonSeeds};
}

} // namespace pigscope::fuzz
