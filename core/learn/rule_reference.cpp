#include "core/learn/rule_reference.h"

#include "core/advice/rule.h"
#include "core/base/wording.h"
#include "core/describe/purpose.h"
#include "core/learn/glossary.h"
#include "core/learn/markdown.h"
#include "core/learn/staging.h"
#include "core/passes/pipeline.h"

namespace pigscope {
namespace {

Result<QString> exampleText(const QString& lead, const Scene& scene, const Criterion& criterion) {
    return stage(scene).map([&](const Staging& staging) {
        const Finding* finding =
            staging.comparison.verdict ? staging.comparison.verdict->finding(criterion.id) : nullptr;
        return phrase(
            "%1, on %2:\n\n%3> %4\n\n", lead, staging.trace().opened.engine(),
            markdown::fenced(scene.sample.text, "pig"),
            markdown::escaped(finding ? (finding->reason + ' ' + finding->fix).trimmed() : QString()));
    });
}

QString timesText(qint64 times) {
    return times == 1 ? QString() : phrase(", %1 times", times);
}

Result<QString> wrongRowsText(const Scene& forced) {
    constexpr qsizetype mostShown = 6;
    return stage(forced)
        .and_then([](const Staging& staging) { return staging.run; })
        .map([](const StepRun& run) {
            if (!run.differs())
                return "Forced, the rule gives the same rows in a local run.\n\n" + QString();
            QStringList lines;
            for (const DifferingRow& row : run.comparison.value().outputs.first().differences.mid(0, mostShown))
                lines << phrase("%1 (%2)%3", row.after > row.before ? "+" : "-", row.cells.join(", "),
                                timesText(std::abs(row.after - row.before)));
            return phrase("Forced, it goes wrong. %1. Among them:\n\n%2", run.verdict(),
                          markdown::fenced(lines.join('\n'), "diff"));
        });
}

Result<QString> criterionText(const CriterionEntry& entry) {
    const Criterion& criterion = *entry.criterion;
    QString text = phrase("### `%1`: %2\n\n%3\n\n", criterion.id, criterion.title, entry.text);
    const std::optional<Scene> forced = entry.forced();
    for (const Result<QString>& part :
         {entry.passing ? exampleText("It holds", *entry.passing, criterion) : QString(),
          entry.failing ? exampleText("It fails", *entry.failing, criterion) : QString(),
          forced ? wrongRowsText(*forced) : QString()}) {
        if (!part)
            return part;
        text += *part;
    }
    return text;
}

Result<QString> ruleText(const RuleEntry& rule, const QString& id) {
    const bool isWhole = id.isEmpty() || id == rule.pass->info().id;
    QString text =
        isWhole ? phrase("## `%1`: %2\n\n%3\n\n", rule.pass->info().id, rule.pass->info().title, rule.text)
                : QString();
    for (const CriterionEntry& entry : rule.criteria) {
        Result<QString> part = isWhole || id == entry.criterion->id ? criterionText(entry) : QString();
        if (!part)
            return part;
        text += *part;
    }
    return text;
}

QString indexText() {
    QString text = "| Pass | Criteria |\n| --- | --- |\n";
    for (const Pass* pass : allPasses()) {
        QStringList ids;
        for (const Criterion* criterion : pass->criteria())
            ids << phrase("`%1`", criterion->id);
        text += phrase("| `%1` | %2 |\n", pass->info().id, ids.join(", "));
    }
    return text + '\n';
}

QString operatorsText() {
    QString text = "## Operators\n\n| Operator | What it does |\n| --- | --- |\n";
    for (const Purpose& purpose : allPurposes())
        text += phrase("| %1 | %2 |\n", purpose.name, purpose.sentence);
    return text;
}

QString findingText(const advice::Rule& rule) {
    return phrase("## `%1`: %2\n\n%3\n\n", QString(rule.id), QString(rule.title), QString(rule.page).trimmed());
}

QString findingsText() {
    QString index = "# The findings\n\nThese are the problems that [`pigscope advise`](advice.md) looks for. "
                    "`pigscope rules findings` prints this\n"
                    "page, and `pigscope rules ID` one part of it.\n\nA finding that rests on data needs a "
                    "shuffle of at least 1,000 rows, and one about a key, null or not, 1,000 rows\nin that "
                    "key. A smaller sample tells too little.\n\n| Finding | At worst | Means |\n| --- | "
                    "--- | --- |\n";
    QString pages;
    for (const advice::Rule* rule : advice::allRules()) {
        index += phrase("| `%1` | %2 | %3 |\n", QString(rule->id), rule->severity, QString(rule->title));
        pages += findingText(*rule);
    }
    return index + '\n' + pages;
}

} // namespace

Result<QString> ruleReference(const QString& id, const QString& folder) {
    if (id == "glossary")
        return "# Glossary\n\nThese are the words that Pigscope, its lessons and this manual use. `pigscope "
               "rules "
               "glossary` prints this page.\n\n" +
               glossaryText().trimmed() + '\n';
    if (const advice::Rule* rule = advice::findRule(id); rule || id == "findings")
        return (rule ? findingText(*rule) : findingsText()).trimmed() + '\n';
    QString text;
    if (id.isEmpty())
        text = readTextFile(folder + "/rules/README.md").value_or(SourceText()).text + '\n' + indexText();
    QStringList known;
    for (const Pass* pass : allPasses()) {
        Result<QString> part =
            ruleEntryFor(*pass, folder).and_then([&](const RuleEntry& rule) { return ruleText(rule, id); });
        if (!part)
            return part;
        text += *part;
        known << pass->info().id;
        for (const Criterion* criterion : pass->criteria())
            known << criterion->id;
    }
    if (id.isEmpty() || id == "operators")
        text += operatorsText();
    if (text.isEmpty())
        return failure(
            {},
            phrase("there is no pass, criterion or finding %1; there are %2, operators, findings and glossary",
                   inQuotes(id), known.join(", ")));
    return text.trimmed() + '\n';
}

} // namespace pigscope
