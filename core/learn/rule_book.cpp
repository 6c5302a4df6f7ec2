#include "core/learn/rule_book.h"

#include "core/base/wording.h"
#include "core/learn/markdown.h"
#include "core/learn/staging.h"
#include "core/passes/pipeline.h"

namespace pigscope {
namespace {

const QStringList exampleFences = {"passes", "fails", "passes on tez", "fails on tez"};

Scene exampleScene(const markdown::Part& part, const CriterionEntry& entry, const QString& folder) {
    const bool isTez = part.fence.endsWith("tez") || entry.pass->info().onMapReduce == Availability::Never;
    Scene scene{{phrase("%1/%2-%3.pig", folder, entry.criterion->id, part.fence.section(' ', 0, 0)), part.text},
                {},
                entry.pass,
                entry.criterion->id};
    scene.options.engine = isTez ? Engine::Tez : Engine::MapReduce;
    return scene;
}

} // namespace

std::optional<Scene> CriterionEntry::forced() const {
    const Result<Inspection> inspection =
        failing ? inspect(failing->sample, failing->options) : failure({}, {});
    if (!failing || !inspection || !checkRunnable(inspection->traces.first().result()))
        return std::nullopt;
    Scene scene = *failing;
    scene.tab = SceneTab::Results;
    for (const Decision& decision : inspection->traces.first().decisions()) {
        for (const Finding& finding :
             decision.pass == pass && decision.candidate ? decision.findings : QList<Finding>()) {
            if (finding.blocks() && finding.criterion->forcing == Forcing::Possible)
                scene.options.passes.forced << finding.criterion;
        }
    }
    return scene.options.passes.forced.contains(criterion) ? std::optional(scene) : std::nullopt;
}

Result<RuleEntry> ruleEntryFor(const Pass& pass, const QString& folder) {
    const QString path = phrase("%1/rules/%2.md", folder, pass.info().id);
    const Result<QList<markdown::Section>> sections = readTextFile(path).and_then(
        [](const SourceText& source) { return markdown::sectionsOf(source, exampleFences); });
    if (!sections)
        return tl::make_unexpected(sections.error());

    RuleEntry rule{&pass, sections->first().parts.value(0).text.trimmed()};
    for (const Criterion* criterion : pass.criteria()) {
        const auto section = std::ranges::find(*sections, criterion->id, &markdown::Section::heading);
        if (section == sections->end())
            return failure({path}, "there is no section for " + criterion->id);
        CriterionEntry& entry = rule.criteria.emplace_back(CriterionEntry{&pass, criterion});
        for (const markdown::Part& part : section->parts) {
            if (part.fence.isEmpty())
                entry.text += part.text;
            else
                (part.fence.startsWith("passes") ? entry.passing : entry.failing) =
                    exampleScene(part, entry, folder);
        }
        entry.text = entry.text.trimmed();
        if (!entry.passing)
            return failure({path, section->line}, "the section needs a block “passes” with a script");
    }
    return rule;
}

Result<Lesson> lessonOn(const Criterion& criterion, const QString& folder) {
    const Pass* pass = *std::ranges::find_if(
        allPasses(), [&](const Pass* each) { return each->criteria().contains(&criterion); });
    return ruleEntryFor(*pass, folder).map([&](const RuleEntry& rule) {
        const CriterionEntry& entry = *std::ranges::find(rule.criteria, &criterion, &CriterionEntry::criterion);
        Lesson lesson{{}, criterion.title, criterion.why};
        const auto add = [&](const std::optional<Scene>& scene, const QString& heading, const QString& text) {
            if (scene)
                lesson.steps << LessonStep{
                    heading, {}, *scene, (lesson.steps.isEmpty() ? entry.text + "\n\n" : QString()) + text};
        };
        add(entry.failing, "A script that fails it", "**{{headline}}.**");
        add(entry.passing, "A script that passes it", "**{{headline}}.**");
        add(entry.forced(), "What it guards against",
            "Here the rule is applied to the failing script all the same, and both plans are run. "
            "**{{rows}}.**");
        return lesson;
    });
}

} // namespace pigscope
