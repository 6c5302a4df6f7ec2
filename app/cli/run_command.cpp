#include "app/cli/command.h"

#include "app/cli/example_options.h"
#include "app/cli/heap.h"
#include "app/cli/interruption.h"
#include "app/cli/pig_run.h"
#include "core/base/wording.h"
#include "core/exec/blockers.h"
#include "core/inspect/engines.h"
#include "core/inspect/sharing.h"
#include "core/reports/local_run_report.h"

#include <QFileInfo>

namespace pigscope::cli {
namespace {

Result<RunOptions> readRunOptions(const QCommandLineParser& parser) {
    RunOptions options{.outputFolder = parser.value("out"),
                       .keepRows = !parser.isSet("out") || parser.isSet("compare") || parser.isSet("against"),
                       .maxTextRows = 0,
                       .cancel = &interrupted};
    if (parser.isSet("out") && options.outputFolder.isEmpty())
        return failure({}, "--out takes a folder, and the name is empty");
    if (const QFileInfo stats(parser.value("stats"));
        parser.isSet("stats") && (stats.isDir() || !QFileInfo(stats.path()).isDir()))
        return failure({}, phrase("--stats cannot write to %1", inQuotes(stats.filePath())));
    if (parser.isSet("memory")) {
        options.memoryBytes = qint64{parser.value("memory").toInt()} << 20;
        if (options.memoryBytes <= 0)
            return failure(
                {}, phrase("--memory takes a number of megabytes, not %1", inQuotes(parser.value("memory"))));
    }
    return options;
}

/// With `dataBefore`, the plan before runs too, on that data.
Result<RunReport> runAndCompare(RunReport report, const RunOptions& options,
                                const std::optional<DataSource>& dataBefore) {
    const Trace& trace = report.trace;
    if (dataBefore) {
        RunOptions withoutFiles = options;
        withoutFiles.outputFolder.clear();
        withoutFiles.data = *dataBefore;
        // The run that writes files goes last, so that a failure of the other leaves none.
        const Result<RunResult> before =
            checkRunnable(trace.result(), options).and_then([&](const QList<Diagnostic>&) {
                return runPlan(report.planBefore(), withoutFiles);
            });
        if (!before)
            return tl::make_unexpected(before.error());
        report.before = *before;
    }
    return runPlan(trace.result(), options).and_then([&](const RunResult& after) -> Result<RunReport> {
        report.after = after;
        if (!report.before)
            return report;
        return compareRuns(*report.before, after, options).map([&](const RunComparison& comparison) {
            report.comparison = comparison;
            return report;
        });
    });
}

/// The same with example data or without the blocked stores, if that is asked. `first` is the trace of the plan
/// before.
Result<RunReport> runAsAsked(const RunReport& report, const Trace& first, const RunOptions& given,
                             const std::optional<DataSource>& dataBefore, const QCommandLineParser& parser) {
    const Plan& plan = report.trace.result();
    const QList<const Trace*> traces = report.otherPlan ? QList{&first, &report.trace} : QList{&first};
    return withExampleOptions(given, traces, parser).and_then([&](RunOptions options) -> Result<RunReport> {
        Result<RunReport> done = runAndCompare(report, options, dataBefore);
        if (done) {
            printWhatIsNotReal(*done, options);
            return done;
        }
        if (!report.otherPlan || !readinessOf(plan, options.data).blockers.isEmpty())
            return tl::make_unexpected(withAllBlockers(done.error(), plan, options));
        options.data = dataBefore.value_or(options.data);
        return tl::make_unexpected(withAllBlockers(done.error(), *report.otherPlan, options));
    });
}

void printRemarks(const RunReport& report) {
    const auto print = [](const QString& kind, const Diagnostic& remark) {
        printMessage(Diagnostic{remark.location, kind + ": " + remark.message}.toString());
    };
    if (const QStringList forced = report.forcedCriteria(); !forced.isEmpty() && !report.comparison)
        print("warning",
              {{}, phrase("the plan is forced: it ignores %1, so its rows may be wrong", listed(forced))});
    QList<Diagnostic> mappings = report.before ? report.before->mappings : QList<Diagnostic>();
    mappings.removeIf([&](const Diagnostic& mapping) { return report.after.mappings.contains(mapping); });
    for (const Diagnostic& mapping : mappings + report.after.mappings)
        print("note", mapping);
    for (const Diagnostic& assumption : report.after.assumptions)
        print("assumed", assumption);
    for (const Diagnostic& warning : report.after.warnings)
        print("warning", warning);
}

/// Prints the outputs that went to no file. Several get a heading each, as `head` gives them.
Result<void> printUnwrittenRows(const RunResult& run) {
    QList<RunOutput> outputs = run.outputs;
    const QString mark = run.counters.isMadeUp ? " (made up)" : "";
    outputs.removeIf([](const RunOutput& output) { return !output.folder.isEmpty(); });
    for (const RunOutput& output : std::as_const(outputs)) {
        const QString heading =
            outputs.size() > 1 ? phrase("==> %1%2 <==\n", oneLine(output.name, 200), mark) : QString();
        const auto printPiece = [](const QByteArray& text) {
            return interrupted ? failure({}, "the run was cancelled") : printOutput(text);
        };
        if (Result<void> printed =
                printOutput(heading.toUtf8()).and_then([&] { return printRows(output, printPiece); });
            !printed)
            return printed;
    }
    return {};
}

Result<ExitStatus> presentRun(const RunReport& report, const QCommandLineParser& parser) {
    printRemarks(report);
    return (parser.isSet("stats") ? writeFile(parser.value("stats"), statsJson(report)) : Result<void>())
        .and_then([&] {
            return report.comparison ? printOutput(comparisonText(report).toUtf8())
                                     : printUnwrittenRows(report.after);
        })
        .map([&] {
            return report.comparison && !report.comparison->same() ? ExitStatus::Refused : ExitStatus::Done;
        });
}

Result<void> checkMayRun(const OpenedFile& opened, const QCommandLineParser& parser) {
    return checkCredentialsGiven(opened.inspection.traces.first().opened, opened.setup.options).and_then([&] {
        return parser.isSet("stats") ? checkOutput(parser.value("stats"), opened) : Result<void>();
    });
}

/// With `--against`, the argument is the plan before and the other file the plan after, as in `diff`.
Result<RunReport> runFiles(const OpenedFile& first, const QCommandLineParser& parser, RunOptions options) {
    if (const Result<void> allowed = checkMayRun(first, parser); !allowed)
        return tl::make_unexpected(allowed.error());
    const DataSource data = dataSourceOf(first.setup.source, first.setup.options);
    options.data = data;
    if (!parser.isSet("against"))
        return runAsAsked({first.inspection.traces.first()}, first.inspection.traces.first(), options,
                          parser.isSet("compare") ? std::optional(data) : std::nullopt, parser);
    return openSecondFile(parser.value("against"), parser).and_then([&](const OpenedFile& second) {
        options.data = dataSourceOf(second.setup.source, second.setup.options);
        const TracePair pair = tracesToCompare(first.inspection, second.inspection).first();
        return checkMayRun(second, parser).and_then([&] {
            return runAsAsked({.trace = *pair.second, .otherPlan = pair.first->result()}, *pair.first, options,
                              data, parser);
        });
    });
}

Result<ExitStatus> runRun(const QCommandLineParser& parser) {
    if (parser.isSet("pig")) {
        cancelOnSignals();
        return runWithPig(parser, interrupted);
    }
    shareHeapAmongThreads();
    return openArgument(parser)
        .and_then([&](const OpenedFile& opened) {
            return readRunOptions(parser).and_then([&](const RunOptions& options) {
                cancelOnSignals();
                return runFiles(opened, parser, options);
            });
        })
        .and_then([&](const RunReport& report) { return presentRun(report, parser); });
}

} // namespace

Command runPlanCommand() {
    return {
        "run", "Run the plan on local files, and print or store its rows",
        QList<QCommandLineOption>{
            {"out", "Write each STORE's part files under this folder, and not to standard output.", "DIR"},
            {"compare", "Run the plan before and after the passes, and compare rows and counters."},
            {"against", "Run this other file too, as the plan after, and compare rows and counters.", "FILE"},
            {"pig-storer", "With --pig: this storer of yours writes only files under its path.", "CLASS"},
            {"stats", "Write the counters as JSON.", "FILE"},
            {"memory", "Spill to disk past this many megabytes. The default is 512.", "MB"}} +
            exampleOptions(),
        false, runRun};
}

} // namespace pigscope::cli
