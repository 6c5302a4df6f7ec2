#include "core/learn/settings.h"

#include "core/advice/rule.h"
#include "core/base/wording.h"
#include "core/formats/logs/run_log.h"
#include "core/learn/staging.h"
#include "core/passes/pipeline.h"

#include <QDir>

namespace pigscope::learn {
namespace {

tl::unexpected<Diagnostic> refused(const Setting& setting, const QString& expected) {
    return failure(setting.source,
                   phrase("%1 takes %2, not %3", setting.key, expected, inQuotes(setting.value)));
}

/// `words` are in the order of the target's values.
template <typename Choice>
Result<void> setOneOf(Choice& target, const QStringList& words, const Setting& setting) {
    const qsizetype index = words.indexOf(setting.value.toLower());
    if (index < 0)
        return refused(setting, listed(words, "or"));
    target = static_cast<Choice>(index);
    return {};
}

Result<const Pass*> passIn(const Setting& setting) {
    if (const Pass* pass = findPass(setting.value.toLower()))
        return pass;
    return refused(setting, listed(passIds(), "or"));
}

/// The file that the setting names, from the lesson's folder. An error is at the setting.
template <typename Content>
Result<Content> fileIn(const Setting& setting, Result<Content> (*read)(const QString&)) {
    return read(QFileInfo(setting.source.file).dir().filePath(setting.value))
        .map_error([&](const Diagnostic& error) {
            return Diagnostic{setting.source, error.toString()};
        });
}

/// A handout prints it, so someone else's lesson must not name just any file of this machine.
Result<SourceText> solutionIn(const Setting& setting) {
    const QDir folder = QFileInfo(setting.source.file).dir();
    const QFileInfo file(folder.filePath(setting.value));
    if (file.exists() && !file.canonicalFilePath().startsWith(folder.canonicalPath() + '/'))
        return failure(setting.source, "a solution must be in the lesson's folder, or below it");
    return fileIn(setting, readTextFile);
}

Result<void> setText(QString& target, const Setting& setting) {
    target = (target + ' ' + setting.value).trimmed();
    return checkMeasures(setting.value, setting.source);
}

Result<void> setPlay(Scene& scene, const Setting& setting) {
    if (setting.key == "phase")
        return setOneOf(scene.cue.phase, {"map", "partition", "sort", "group", "reduce"}, setting);
    if (setting.key == "mode")
        return setOneOf(scene.cue.mode.emplace(), {"plain", "optimized", "both"}, setting);
    if (setting.key == "break")
        return setOneOf(scene.cue.fault, {"nothing", "partitioner", "sort", "grouping"}, setting);
    return failure(
        setting.source,
        phrase("a scene has no %1; it has sample, log, engine, step, light, tab, stream, skip, force, "
               "phase, mode and break",
               inQuotes(setting.key)));
}

Result<void> setOption(Scene& scene, const Setting& setting) {
    InspectOptions& options = scene.options;
    const QString word = setting.value.toLower();
    if (setting.key == "engine")
        return setOneOf(options.engine.emplace(), {"mr", "tez"}, setting);
    if (setting.key == "log")
        return fileIn(setting, readRunLogFile).map([&](const RunSummary& log) {
            options.summary = log;
            options.readFrom << QFileInfo(setting.source.file).dir().filePath(setting.value);
        });
    if (setting.key == "skip")
        return passIn(setting).map([&](const Pass* pass) { options.passes.switchedOff << pass; });
    if (setting.key == "stream") {
        using Kind = StreamChoice::Kind;
        options.passes.stream = word == "first"  ? StreamChoice{Kind::First}
                                : word == "last" ? StreamChoice{Kind::Last}
                                                 : StreamChoice{Kind::Alias, setting.value};
        return {};
    }
    if (setting.key != "force")
        return setPlay(scene, setting);
    const Criterion* criterion = findCriterion(word);
    if (!criterion || criterion->forcing != Forcing::Possible)
        return refused(setting, "the id of a criterion that can be forced");
    options.passes.forced << criterion;
    return {};
}

tl::unexpected<Diagnostic> refusedQuestion(const Setting& setting) {
    return failure(setting.source, "a prediction begins with “ask:” and then fires, criterion, trend MEASURE, "
                                   "number MEASURE, streamed, holding INPUT or finding");
}

Result<void> setQuestionKind(LessonStep& step, const Setting& setting) {
    using enum Prediction::Kind;
    // In the order of Prediction::Kind.
    static const QStringList kinds = {"fires",    "criterion", "trend",  "number",
                                      "streamed", "holding",   "finding"};
    const qsizetype kind = kinds.indexOf(setting.value.section(' ', 0, 0).toLower());
    if (kind < 0)
        return refusedQuestion(setting);
    Prediction& prediction = step.prediction.emplace(Prediction{static_cast<Prediction::Kind>(kind)});
    const QString subject = setting.value.section(' ', 1).trimmed();
    if (prediction.kind == Trend || prediction.kind == Number)
        return measureNamed(subject, setting.source).map([&](const Measure& measure) {
            prediction.measure = measure;
        });
    prediction.input = subject;
    if (prediction.kind == Prediction::Kind::Finding && step.scene.tab != SceneTab::Problems)
        return failure(setting.source, "this question needs a scene whose tab is problems");
    if (prediction.kind != Prediction::Kind::Finding && !step.scene.pass)
        return failure(setting.source, "this question needs a scene whose step is a pass");
    return {};
}

Result<void> setAmong(Prediction& prediction, const Setting& setting) {
    const bool isOfFindings = prediction.kind == Prediction::Kind::Finding;
    if (!isOfFindings && prediction.kind != Prediction::Kind::Criterion)
        return failure(setting.source, "among goes with “ask: criterion” or “ask: finding”");
    for (const QString& id : setting.value.toLower().replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
        if (isOfFindings ? !advice::findRule(id) : !findCriterion(id))
            return refused({setting.key, id, setting.source},
                           isOfFindings ? "ids of findings" : "ids of criteria");
        prediction.among << id;
    }
    return {};
}

} // namespace

Result<void> setScene(Scene& scene, const Setting& setting) {
    if (setting.key == "sample") {
        return fileIn(setting, readTextFile).map([&](const SourceText& sample) {
            scene = {sample};
            scene.options.passes.reconstruct = true;
        });
    }
    if (scene.sample.name.isEmpty())
        return failure(setting.source, "the first scene begins with its sample");
    if (setting.key == "tab")
        return setOneOf(scene.tab, {"script", "plan", "results", "shuffle", "problems"}, setting);
    if (setting.key == "step" && setting.value.toLower() == "start")
        scene.pass = nullptr;
    else if (setting.key == "step")
        return passIn(setting).map([&](const Pass* pass) { scene.pass = pass; });
    else if (setting.key == "light")
        scene.light = setting.value;
    else
        return setOption(scene, setting);
    return {};
}

Result<void> setPrediction(LessonStep& step, const Setting& setting) {
    if (setting.key == "ask")
        return setQuestionKind(step, setting);
    if (!step.prediction)
        return refusedQuestion(setting);
    Prediction& prediction = *step.prediction;
    if (setting.key == "question")
        return setText(prediction.question, setting);
    if (setting.key == "answer")
        return setText(prediction.answer, setting);
    if (setting.key == "because")
        return setText(prediction.reason, setting);
    if (setting.key == "among")
        return setAmong(prediction, setting);
    if (setting.key == "show")
        return setOneOf(prediction.showsScene, {"before", "scene"}, setting);
    if (setting.key != "choice")
        return failure(
            setting.source,
            phrase("a prediction has no %1; it has ask, question, choice, among, answer, because and show",
                   inQuotes(setting.key)));
    if (prediction.kind != Prediction::Kind::Number)
        return failure(setting.source, "choice goes with “ask: number”");
    return setText(prediction.choices.emplace_back(), setting);
}

Result<void> setChallenge(LessonStep& step, const Setting& setting) {
    Challenge& challenge = step.challenge ? *step.challenge : step.challenge.emplace();
    if (setting.key == "applies")
        return passIn(setting).map([&](const Pass* pass) { challenge.applies = pass; });
    if (setting.key == "lowers")
        return measureNamed(setting.value, setting.source).map([&](const Measure& measure) {
            challenge.lowers = measure;
        });
    if (setting.key == "hint")
        return setText(challenge.hint, setting);
    if (setting.key == "solution")
        return solutionIn(setting).map([&](const SourceText& file) { challenge.solution = file.text; });
    return failure(setting.source, phrase("a challenge has no %1; it has applies, lowers, hint and solution",
                                          inQuotes(setting.key)));
}

} // namespace pigscope::learn
