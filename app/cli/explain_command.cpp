#include "app/cli/command.h"

#include "core/formats/json/plan_json_writer.h"
#include "core/formats/plan_text_writer.h"

namespace pigscope::cli {
namespace {

Result<ExitStatus> runExplain(const QCommandLineParser& parser) {
    const Result<OutputFormat> format = readFormat(parser);
    if (!format)
        return tl::make_unexpected(format.error());
    return inspectArgument(parser)
        .and_then([&](const Inspection& inspection) {
            const Plan& plan = inspection.traces.first().result();
            return printOutput(*format == OutputFormat::Json ? writePlanJson(plan)
                                                             : writePlanText(plan).toUtf8());
        })
        .map([] { return ExitStatus::Done; });
}

} // namespace

Command explainCommand() {
    return {"explain",
            "Print the plan after the passes, in Pig's own text form",
            {formatOption()},
            false,
            runExplain};
}

} // namespace pigscope::cli
