#include "tests/fuzz/uses.h"

#include "core/advice/advise.h"
#include "core/example/example_data.h"
#include "core/formats/json/plan_json_writer.h"
#include "core/formats/plan_forms.h"
#include "core/formats/plan_text_writer.h"
#include "core/inspect/saved_inspection.h"
#include "core/inspect/sharing.h"
#include "core/inspect/two_plans.h"
#include "core/reports/advice/advice_reports.h"
#include "core/reports/diff_report.h"
#include "core/reports/json_report.h"
#include "core/reports/text_report.h"
#include "tests/fuzz/inputs.h"

namespace pigscope::fuzz {
namespace {

Result<RunResult> runWithinBounds(const Plan& plan, RunOptions options) {
    RowLimit limit{10'000};
    options.rowLimit = &limit;
    options.threads = 1;
    options.memoryBytes = std::min(options.memoryBytes, qint64{2} << 20);
    return runPlan(plan, options);
}

} // namespace

void printReports(const SourceText& source, const InspectOptions& options) {
    if (const Result<Inspection> inspection = inspect(source, options)) {
        textReport(*inspection);
        jsonReport(*inspection);
    }
}

void printPlans(const SourceText& source, const InspectOptions& options) {
    const Inspection inspection = inspect(source, options).value_or(Inspection());
    for (const Trace& trace : inspection.traces) {
        writePlanText(trace.result());
        for (const PassRun& run : trace.runs) {
            for (const Step& step : run.steps)
                std::ignore = step.moves();
        }
        const Result<ReadPlan> again =
            readAnyPlan({"plan.json", QString::fromUtf8(writePlanJson(trace.result()))}).value();
        if (!again)
            qFatal("the plan's own JSON is refused: %s", qPrintable(again.error().toString()));
    }
}

void runOnRows(const SourceText& source, const InspectOptions& options) {
    static const QString rows = scratchFile("rows", "1\ta\t2\t0.5\n1\t{(b)}\t(3,4)\t[k#v]\n\tc\n");
    if (const Result<Inspection> inspection = inspect(source, options))
        std::ignore = runOnFile(inspection->traces.first().result(), rows, {.sampleRows = 2});
}

void runOnExampleData(const SourceText& source, const InspectOptions& options) {
    if (const Result<Inspection> inspection = inspect(source, options)) {
        const Trace& trace = inspection->traces.first();
        std::ignore = runWithinBounds(trace.result(),
                                      makeExampleData(trace, {.size = 1, .triesRows = false}).servedTo({}));
    }
}

void printAdvice(const SourceText& source, const InspectOptions& options) {
    if (const Result<advice::Advice> advice =
            advice::advise(source, {.inspect = options, .usesData = false, .threads = 1})) {
        const QList<AdvisedFile> files = {advisedFile(*advice, options)};
        adviceText(files);
        adviceJson(files);
        adviceSarif(files, "/", "1");
    }
}

void compareWithItself(const SourceText& source, const InspectOptions& options) {
    if (const Result<Inspection> inspection = inspect(source, options)) {
        const Trace& trace = inspection->traces.first();
        const Comparison comparison = comparePlans({"first", trace.start}, {"second", trace.result()});
        const PlanDifferences differences = differencesOf(comparison);
        diffText(comparison, differences);
        diffJson(comparison, differences);
    }
}

void saveAndShare(const SourceText& source, const InspectOptions& options) {
    if (const Result<Inspection> inspection = inspect(source, options))
        std::ignore = sharedInspection(*inspection, options);
    const QString path = scratchPath("saved.pigscope");
    if (!saveInspection({source, options}, path))
        return;
    if (const Result<SavedInspection> again = readTextFile(path).and_then(readSavedInspection); !again)
        qFatal("a saved inspection does not open: %s", qPrintable(again.error().toString()));
}

Result<RunResult> runOnFile(const Plan& plan, const QString& file, RunOptions options) {
    for (const Stage* stage : plan.stages()) {
        for (const Operator* load : operatorsOfKind<ops::Load>(*stage))
            options.data.replacements[load->as<ops::Load>()->path] = file;
    }
    return runWithinBounds(plan, options);
}

} // namespace pigscope::fuzz
