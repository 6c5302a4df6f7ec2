// The targets whose input is opened as a document: plan text, a script, and a file that Pigscope saved.

#include "core/assist/completion.h"
#include "core/formats/json/plan_json_writer.h"
#include "core/inspect/saved_inspection.h"
#include "core/latin/flattening.h"
#include "core/latin/highlight.h"
#include "core/passes/pipeline.h"
#include "tests/fuzz/inputs.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/uses.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace pigscope::fuzz {
namespace {

/// As the window opens a file. A saved inspection has options of its own.
Use opened(SourceUse use, const InspectOptions& given = {}) {
    return [use, given](const QByteArray& bytes) {
        const Result<SourceText> file = decoded(bytes, scratchPath("input"));
        if (!file)
            return;
        Result<SavedInspection> input =
            isSavedInspection(file->text) ? readSavedInspection(*file) : SavedInspection{*file, given};
        if (!input)
            return;
        // An edited path could lead to any file of this machine.
        input->options.passes.sampleKeys = [](const Plan&, const StageId&) -> Result<KeyHistogram> {
            return failure({}, "there is no data");
        };
        use(input->source, input->options);
    };
}

void assistWith(const SourceText& script, const InspectOptions& /*options*/) {
    const auto offset =
        static_cast<qsizetype>(qHash(script.text) % static_cast<size_t>(script.text.size() + 1));
    assist::completionsAt(script, offset);
    assist::hintAt(script, offset);
    bool isInComment = false;
    for (const QString& line : script.text.split('\n'))
        isInComment = highlightLine(line, isInComment).endsInComment;
}

void readWithoutBinding(const SourceText& text, const InspectOptions& /*options*/) {
    ParameterValues values;
    std::ignore = addParameterFile(values, text);
    for (const latin::FlatStep& step : latin::flatten(text, {}).value_or(QList<latin::FlatStep>()))
        latin::statementText(step.tokens);
}

/// The logical and physical sections make a plan three times as long, so only a few keep them.
QList<QByteArray> planSeeds() {
    constexpr qsizetype longest = 5'000;
    QList<QByteArray> plans = filesIn({"samples", "tests/cases"}, {"*.txt"});
    plans.removeIf([](const QByteArray& text) {
        return text.size() > longest || !(text.contains("MapReduce node") || text.contains("Tez vertex"));
    });
    return plans + filesIn({"tests/cases/forms"}, {"*.xml", "*.dot", "*brief.txt", "*names.txt"});
}

/// The scripts that have findings are those whose fixes are tried.
QList<QByteArray> scriptSeeds() {
    static const QRegularExpression block(R"(^=== .*\n((?s).*?)^---$)", QRegularExpression::MultilineOption);
    QList<QByteArray> scripts = shortScripts();
    for (const QByteArray& file : filesIn({"tests/cases/advise"}, {"*.txt"})) {
        for (const QRegularExpressionMatch& match : block.globalMatch(QString::fromUtf8(file))) {
            QString script = match.captured(1);
            for (const QString name : {"users", "profiles", "clicks", "hot", "guests", "visits"}) {
                if (script.contains(name))
                    script.prepend(
                        QString("%1 = LOAD '%1' AS (uid:int, name:chararray, city, url, secs:int);\n")
                            .arg(name));
            }
            scripts << script.toUtf8();
        }
    }
    return scripts;
}

/// Saved inspections, and plans as JSON, both before and after the passes.
QList<QByteArray> savedSeeds() {
    constexpr qsizetype longest = 9'000;
    QList<QByteArray> seeds = filesIn({"tests/cases/saved"}, {"*"});
    SavedInspection saved{.options = {.data = {"data", {{"in", "other"}}}}};
    saved.options.parameters = {{"day", "1"}};
    saved.options.passes = {.switchedOff = {&orderStreaming()},
                            .streamedInputs = {{"j", "web"}},
                            .facts = {{"top", facts::Limit{3}}},
                            .forced = {findCriterion("no-limit")},
                            .properties = {{"pig.tez.opt.union", "true"}}};
    saved.bookmark = Bookmark{Engine::Tez, &unionElimination(), 0, "u", 1};
    const auto addSaved = [&](const QByteArray& text) {
        saved.source = {"input", QString::fromUtf8(text)};
        if (const QString path = scratchPath("seed"); saveInspection(saved, path))
            seeds << readTextFile(path).value().text.toUtf8();
    };
    const QList<QByteArray> scripts = shortScripts();
    std::ranges::for_each(spreadOver(scripts, 12) + spreadOver(planSeeds(), 4), addSaved);
    saved.options.summary =
        inspect(decoded(filesIn({"tests/logs"}, {"mr-cluster.log"}).first()).value())->run->summary;
    addSaved(filesIn({"tests/logs"}, {"mr-cluster.pig"}).first());
    for (const QByteArray& text : spreadOver(scripts, 150) + spreadOver(planSeeds(), 20)) {
        const Inspection inspection = inspect({"input", QString::fromUtf8(text)}).value_or(Inspection());
        for (const Trace& trace : inspection.traces) {
            const Plan plan = seeds.size() % 3 == 0 ? trace.result() : trace.start;
            seeds << QJsonDocument(planJson(plan)).toJson(QJsonDocument::Compact);
        }
    }
    seeds.removeIf([](const QByteArray& seed) { return seed.size() > longest; });
    return seeds;
}

QList<Use> usesOfPlans() {
    const InspectOptions rebuilt{.passes = {.reconstruct = true}};
    return {opened(printReports),
            opened(printReports, rebuilt),
            opened(printPlans),
            opened(printPlans, rebuilt),
            opened(runOnRows),
            opened(runOnRows, rebuilt),
            opened(runOnExampleData),
            opened(printAdvice),
            opened(compareWithItself, rebuilt),
            opened(runOnRows),
            opened(saveAndShare)};
}

} // namespace

Target planTarget() {
    return {"plan", usesOfPlans(), planSeeds};
}

Target savedTarget() {
    return {"saved", usesOfPlans(), savedSeeds};
}

Target scriptTarget() {
    QList<Use> uses = {opened(assistWith), opened(readWithoutBinding),
                       opened(saveAndShare, {.engine = Engine::Tez})};
    for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
        for (const SourceUse use :
             {printReports, printPlans, runOnRows, runOnRows, runOnExampleData, printAdvice, compareWithItself})
            uses << opened(use, {.engine = engine});
    }
    return {"script", uses, scriptSeeds};
}

} // namespace pigscope::fuzz
