#include "app/cli/command.h"

#include "app/cli/shared_options.h"
#include "core/inspect/two_plans.h"
#include "core/reports/diff_report.h"

namespace pigscope::cli {
namespace {

Result<ExitStatus> runDiff(const QCommandLineParser& parser) {
    const Result<OutputFormat> format = readFormat(parser);
    if (!format)
        return tl::make_unexpected(format.error());
    return openArgument(parser)
        .and_then([&](const OpenedFile& first) {
            return openSecondFile(parser.positionalArguments().at(1), parser)
                .map([&](const OpenedFile& second) {
                    return compareInspections(first.inspection, second.inspection, first.setup.options.passes,
                                              second.setup.options.passes);
                });
        })
        .and_then([&](const Comparison& comparison) {
            const PlanDifferences differences = differencesOf(comparison);
            return printOutput(*format == OutputFormat::Json ? diffJson(comparison, differences)
                                                             : diffText(comparison, differences).toUtf8())
                .map([&] { return differences.isEmpty() ? ExitStatus::Done : ExitStatus::Refused; });
        });
}

} // namespace

Command diffCommand() {
    return {.name = "diff",
            .summary = "Compare two plans by structure, and exit with status 1 if they differ",
            .options = {formatOption()},
            .run = runDiff,
            .files = {"A", "B"}};
}

} // namespace pigscope::cli
