#include "core/learn/lesson.h"

#include "core/base/wording.h"
#include "core/learn/markdown.h"
#include "core/learn/staging.h"
#include "core/passes/pipeline.h"

#include <QDir>
#include <QRegularExpression>

namespace pigscope {
namespace {

/// One `key: value` line of a block.
struct Setting {
    QString key;
    QString value;
    SourceLocation source;

    [[nodiscard]] tl::unexpected<Diagnostic> refused(const QString& expected) const {
        return failure(source, phrase("%1 takes %2, not %3", key, expected, inQuotes(value)));
    }
};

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

Result<const Pass*> passIn(const Setting& setting) {
    if (const Pass* pass = findPass(setting.value.toLower()))
        return pass;
    return setting.refused(listed(passIds(), "or"));
}

Result<void> setSample(Scene& scene, const Setting& setting) {
    const Result<SourceText> sample =
        readTextFile(QFileInfo(setting.source.file).dir().filePath(setting.value));
    if (!sample)
        return failure(setting.source, sample.error().toString());
    scene = {*sample};
    scene.options.passes.reconstruct = true;
    return {};
}

Result<void> setOption(InspectOptions& options, const Setting& setting) {
    const QString word = setting.value.toLower();
    if (setting.key == "engine") {
        if (word != "mr" && word != "tez")
            return setting.refused("mr or tez");
        options.engine = word == "tez" ? Engine::Tez : Engine::MapReduce;
    } else if (setting.key == "stream") {
        using Kind = StreamChoice::Kind;
        options.passes.stream = word == "first"  ? StreamChoice{Kind::First}
                                : word == "last" ? StreamChoice{Kind::Last}
                                                 : StreamChoice{Kind::Alias, setting.value};
    } else if (setting.key == "skip") {
        return passIn(setting).map([&](const Pass* pass) { options.passes.switchedOff << pass; });
    } else if (setting.key == "force") {
        const Criterion* criterion = findCriterion(word);
        if (!criterion || criterion->forcing != Forcing::Possible)
            return setting.refused("the id of a criterion that can be forced");
        options.passes.forced << criterion;
    } else {
        return failure(
            setting.source,
            phrase("a scene has no %1; it has sample, engine, step, light, tab, stream, skip and force",
                   inQuotes(setting.key)));
    }
    return {};
}

Result<void> setScene(Scene& scene, const Setting& setting) {
    // In the order of SceneTab.
    static const QStringList tabs = {"script", "plan", "results", "shuffle"};
    if (setting.key == "sample")
        return setSample(scene, setting);
    if (scene.sample.name.isEmpty())
        return failure(setting.source, "the first scene begins with its sample");
    if (setting.key == "step" && setting.value.toLower() == "start")
        scene.pass = nullptr;
    else if (setting.key == "step")
        return passIn(setting).map([&](const Pass* pass) { scene.pass = pass; });
    else if (setting.key == "light")
        scene.light = setting.value;
    else if (setting.key != "tab")
        return setOption(scene.options, setting);
    else if (tabs.contains(setting.value.toLower()))
        scene.tab = static_cast<SceneTab>(tabs.indexOf(setting.value.toLower()));
    else
        return setting.refused(listed(tabs, "or"));
    return {};
}

Result<void> setPrediction(LessonStep& step, const Setting& setting) {
    // In the order of Prediction::Kind.
    static const QStringList kinds = {"fires", "criterion", "trend", "number"};
    const qsizetype kind = kinds.indexOf(setting.value.section(' ', 0, 0).toLower());
    if (setting.key != "ask" || kind < 0)
        return failure(setting.source,
                       "a prediction reads “ask:” and then fires, criterion, trend MEASURE or number MEASURE");
    Prediction& prediction = step.prediction.emplace(Prediction{static_cast<Prediction::Kind>(kind)});
    if (prediction.kind >= Prediction::Kind::Trend)
        return measureNamed(setting.value.section(' ', 1).trimmed(), setting.source)
            .map([&](const Measure& measure) { prediction.measure = measure; });
    if (!step.scene.pass)
        return failure(setting.source, "this question needs a scene whose step is a pass");
    return {};
}

Result<void> setChallenge(LessonStep& step, const Setting& setting) {
    Challenge& challenge = step.challenge ? *step.challenge : step.challenge.emplace();
    if (setting.key == "applies")
        return passIn(setting).map([&](const Pass* pass) { challenge.applies = pass; });
    if (setting.key == "lowers")
        return measureNamed(setting.value, setting.source).map([&](const Measure& measure) {
            challenge.lowers = measure;
        });
    return failure(setting.source,
                   phrase("a challenge has no %1; it has applies and lowers", inQuotes(setting.key)));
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
        return part.fence == "scene"     ? setScene(step.scene, setting)
               : part.fence == "predict" ? setPrediction(step, setting)
                                         : setChallenge(step, setting);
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
        scene.light.clear();
        LessonStep step{section.heading, {source.name, section.line}, scene};
        for (const markdown::Part& part : section.parts) {
            if (const Result<void> added = addPart(step, part); !added)
                return tl::make_unexpected(added.error());
        }
        if (step.scene.sample.name.isEmpty())
            return failure(step.source, "the first step needs a scene block that names a sample");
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
