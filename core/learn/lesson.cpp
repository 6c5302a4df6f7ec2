#include "core/learn/lesson.h"

#include "core/base/wording.h"
#include "core/learn/markdown.h"
#include "core/learn/settings.h"
#include "core/learn/staging.h"

#include <QDir>
#include <QRegularExpression>

namespace pigscope {
namespace {

using learn::Setting;

Result<void> forEachSetting(const markdown::Part& block, const QString& file,
                            const std::function<Result<void>(const Setting&)>& take) {
    int line = block.line;
    for (const QString& text : block.text.split('\n')) {
        const SourceLocation source{file, line++};
        if (text.trimmed().isEmpty())
            continue;
        if (!text.contains(':'))
            return failure(source, phrase("a line of a %1 block reads “key: value”", block.fence));
        if (Result<void> taken =
                take({text.section(':', 0, 0).trimmed().toLower(), text.section(':', 1).trimmed(), source});
            !taken)
            return taken;
    }
    return {};
}

/// What the next step begins with.
Scene inheritedFrom(Scene scene) {
    scene.light.clear();
    scene.cue = {.mode = scene.cue.mode};
    return scene;
}

Result<void> addPart(LessonStep& step, const markdown::Part& part) {
    const QString& file = step.source.file;
    const bool hasTask = step.prediction || step.challenge;
    if (part.fence.isEmpty()) {
        static const QRegularExpression misnamed(R"(```(\w*) *\n *(?:sample|engine|step|ask|applies|lowers):)",
                                                 QRegularExpression::CaseInsensitiveOption);
        if (const QRegularExpressionMatch block = misnamed.match(part.text); block.hasMatch()) {
            const auto line = static_cast<int>(part.text.first(block.capturedStart()).count('\n'));
            return failure({file, part.line + line},
                           phrase("a block of settings is named scene, predict or challenge, not %1",
                                  inQuotes(block.captured(1))));
        }
        (hasTask ? step.afterwards : step.text) += part.text;
        return checkMeasures(part.text, {file, part.line});
    }
    if (hasTask)
        return failure({file, part.line - 1},
                       "a step has its scene first, and then one prediction or one challenge");
    return forEachSetting(part, file, [&](const Setting& setting) {
        return part.fence == "scene"     ? learn::setScene(step.scene, setting)
               : part.fence == "predict" ? learn::setPrediction(step, setting)
                                         : learn::setChallenge(step, setting);
    });
}

} // namespace

Result<Lesson> readLesson(const SourceText& source) {
    const Result<QList<markdown::Section>> sections =
        markdown::sectionsOf(source, {"scene", "predict", "challenge"});
    if (!sections)
        return tl::make_unexpected(sections.error());
    Lesson lesson{source.name, sections->first().heading, sections->first().parts.value(0).text.simplified()};
    if (sections->size() < 2)
        return failure({source.name, sections->first().line},
                       "the lesson has no step: a line that begins with “## ”");

    Scene scene;
    for (const markdown::Section& section : sections->sliced(1)) {
        LessonStep step{section.heading, {source.name, section.line}, inheritedFrom(scene)};
        for (const markdown::Part& part : section.parts) {
            if (const Result<void> added = addPart(step, part); !added)
                return tl::make_unexpected(added.error());
        }
        if (step.scene.sample.name.isEmpty())
            return failure(step.source, "the first step needs a scene block that names a sample");
        step.scene.measuresWholePlan = step.challenge.has_value();
        scene = step.scene;
        lesson.steps << step;
    }
    return lesson;
}

LessonFolder readLessons(const QString& folder) {
    LessonFolder found;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.md"}, QDir::Files, QDir::Name)) {
        if (file.baseName().compare("README", Qt::CaseInsensitive) == 0)
            continue;
        if (const Result<Lesson> lesson = readTextFile(file.filePath()).and_then(readLesson))
            found.lessons << *lesson;
        else
            found.errors << lesson.error();
    }
    if (found.lessons.isEmpty() && found.errors.isEmpty())
        found.errors << Diagnostic{{folder}, "there is no lesson here: no file ends in .md"};
    return found;
}

} // namespace pigscope
