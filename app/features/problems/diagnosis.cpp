#include "app/features/problems/diagnosis.h"

#include "core/advice/ignoring.h"
#include "core/advice/rule.h"
#include "core/advice/workload.h"
#include "core/base/wording.h"
#include "core/inspect/engines.h"
#include "core/inspect/step_run.h"
#include "core/inspect/two_plans.h"
#include "core/reports/run_report.h"
#include "views/picture/shown_ids.h"

#include <QDir>
#include <QRegularExpression>

namespace pigscope {

namespace {

QString groundsOf(const advice::Finding& finding, const advice::Advice& advice) {
    if (finding.basis == advice::Basis::Log)
        return "from the log";
    if (finding.basis == advice::Basis::Script || !advice.data)
        return {};
    return advice.data->isSample ? "measured on a sample of the data" : "measured on the data";
}

Problem problemOf(const ReportedFinding& finding, const advice::Advice& advice) {
    const Inspection& inspection = advice.inspection;
    const StageId stage = finding.evidence.isEmpty() ? StageId() : finding.evidence.first().stage;
    Problem problem{finding, {}, groundsOf(finding, advice)};
    if (inspection.run && inspection.run->figures.stages.contains(stage)) {
        StageRun counted = inspection.run->figures.stages[stage];
        counted.aliases.clear();
        counted.features.clear();
        problem.counters = stageRunLines(counted);
    }
    if (problem.fix && advice.data) {
        const QString& folder = advice.data->folder;
        const QString name =
            folder.startsWith(':')
                ? "the sample's data"
                : "the data in " + oneLine(QDir(QDir(folder).absolutePath()).dirName(), 30) + '/';
        problem.fix->verdict.replace(
            QRegularExpression("(?<= )" + QRegularExpression::escape(QDir::toNativeSeparators(folder)) +
                               R"((?=[.,;]|$))"),
            name);
    }
    problem.isInScript =
        inspection.isScript && finding.source.line > 0 && finding.source.file == inspection.source.name;
    problem.hasShuffle = inspection.isScript && !finding.inputs.isEmpty() &&
                         takesRows(advice::finalPlan(inspection.traces.first()).find(stage));
    return problem;
}

ProblemPicture pictureOf(const advice::Finding& finding, const Inspection& now, InspectOptions options) {
    const Plan& plan = advice::finalPlan(now.traces.first());
    SourceText source = now.source;
    options.summary.reset();
    if (finding.fix) {
        source.text = finding.fix->script;
        if (const Result<Inspection> fixed = inspect(source, options))
            return {besideFix(now.traces.first(), *fixed),
                    OtherInput{.inspection = *fixed, .options = options, .isFix = true}};
    }
    return {{.before = plan, .after = plan, .part = now.isScript ? TracePart::Final : TracePart::Stages}};
}

} // namespace

Comparison besideFix(const Trace& now, const Inspection& fixed) {
    return comparePlans({"Now", advice::finalPlan(now)},
                        {"With the fix", traceFor(fixed, now.opened.engine())->result()});
}

QList<Remark> remarksWithFix(const ProblemPicture& picture, bool usesData, const std::atomic<bool>* cancel) {
    const OtherInput& fixed = picture.fixed.value();
    const Result<advice::Advice> advice =
        advice::advise(fixed.inspection.source,
                       {.inspect = fixed.options, .usesData = usesData, .triesFixes = false, .cancel = cancel});
    const ShownIds ids(picture.plans);
    QList<Remark> remarks;
    for (const advice::Finding& finding : advice ? advice->findings : QList<advice::Finding>())
        remarks << remarksOf(finding);
    for (Remark& remark : remarks)
        remark.spot = ids.of(remark.spot);
    return remarks;
}

Result<Diagnosis> diagnose(const SourceText& source, InspectOptions options, bool usesData,
                           const std::atomic<bool>* cancel) {
    // Advice is about what Pig will do, whatever "what if" is in force.
    PassOptions asPigDoes;
    asPigDoes.facts = options.passes.facts;
    asPigDoes.properties = options.passes.properties;
    options.passes = asPigDoes;
    return advice::advise(source, {.inspect = options, .usesData = usesData, .cancel = cancel})
        .map([&](const advice::Advice& advice) {
            Diagnosis diagnosis{.file = advisedFile(advice, options), .text = source.text};
            for (const ReportedFinding& finding : std::as_const(diagnosis.file.findings)) {
                if (cancel && *cancel)
                    break;
                diagnosis.problems << problemOf(finding, advice);
                diagnosis.pictures << pictureOf(finding, advice.inspection, options);
            }
            return diagnosis;
        });
}

QString worstText(const AdvisedFile& file) {
    if (file.run && file.run->status.value_or(RunStatus::Success) != RunStatus::Success)
        return "failed run";
    if (file.findings.isEmpty())
        return "no problems";
    const advice::Severity worst = file.findings.first().severity;
    return counted(std::ranges::count(file.findings, worst, &advice::Finding::severity), toText(worst));
}

QString withFindingIgnored(const SourceText& script, const advice::Finding& finding) {
    const QString request = phrase("pigscope: ignore %1", QString(finding.rule->id));
    QStringList lines = script.text.split('\n');
    const qsizetype index = std::clamp<qsizetype>(finding.source.line - 1, 0, lines.size() - 1);
    const QString line = lines[index];
    const QString indent = line.first(
        std::ranges::find_if_not(line, [](QChar letter) { return letter.isSpace(); }) - line.begin());

    lines[index] = indent + "-- " + request + '\n' + line;
    SourceLocation moved = finding.source;
    ++moved.line;
    const ScriptText edited(script.name, lines.join('\n'));
    // A line above belongs to the statement that comes first on this one, which may be another.
    if (!advice::Ignoring(edited, script.name).hides(finding.rule->id, moved))
        lines[index] = indent + "/* " + request + " */ " + line.sliced(indent.size());
    return lines.join('\n');
}

} // namespace pigscope
