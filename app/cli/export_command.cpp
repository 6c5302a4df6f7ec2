#include "app/cli/command.h"

#include "app/cli/player_options.h"
#include "app/cli/shared_options.h"
#include "core/base/output_guard.h"
#include "core/base/wording.h"
#include "core/inspect/engines.h"
#include "core/inspect/sharing.h"
#include "core/inspect/two_plans.h"
#include "views/export/export.h"

#include <QCoreApplication>

namespace pigscope::cli {
namespace {

Result<ExportRequest> readRequest(const QCommandLineParser& parser) {
    if (!parser.isSet("output"))
        return failure({}, "export needs -o with the file to write, such as -o plan.svg");
    ExportRequest request{.path = parser.value("output"), .dark = parser.isSet("dark")};
    request.picture.showsIds = parser.isSet("ids");
    request.picture.foldsRepeats = !parser.isSet("unfold");
    request.layoutHelper = LayoutHelper::of(QCoreApplication::applicationFilePath());
    if (const QString side = parser.value("side"); side == "before" || side == "after")
        request.side = side == "before" ? Side::Before : Side::After;
    else if (side != "both")
        return failure({}, phrase("--side takes before, after or both, not %1", inQuotes(side)));
    return exportFormatOf(request.path).and_then([&](ExportFormat format) -> Result<ExportRequest> {
        request.format = format;
        if (parser.isSet("scale") && format != ExportFormat::Png)
            return failure({}, "--scale is for PNG; the other formats have no pixels");
        if (parser.isSet("scale"))
            request.scale = parser.value("scale").toDouble();
        return request;
    });
}

/// The pass with this id, in the first engine that has it.
Result<Comparison> passNamed(const Inspection& inspection, const QString& id) {
    return readPassId(id).and_then([&](const Pass* pass) -> Result<Comparison> {
        for (const Trace& trace : inspection.traces) {
            if (const std::optional<TracePosition> whole = positionOf(trace, pass))
                return compareAt(trace, *whole);
        }
        return failure({inspection.source.name},
                       phrase("%1 is not among the passes that run on this plan", id));
    });
}

/// The file as an export may show it, if the export would not replace a part of it.
Result<OpenedFile> readyToShare(const OpenedFile& opened, const QCommandLineParser& parser) {
    const QString output = parser.value("output");
    return checkSparesInputs(output, parser.values("against"))
        .and_then([&] { return checkOutput(output, opened); })
        .and_then([&] { return sharedInspection(opened.inspection, opened.setup.options); })
        .map([&](const Inspection& shared) {
            return OpenedFile{opened.setup, shared};
        });
}

Result<Comparison> againstOther(const OpenedFile& first, const QCommandLineParser& parser) {
    return openSecondFile(parser.value("against"), parser)
        .and_then([&](const OpenedFile& second) { return readyToShare(second, parser); })
        .map([&](const OpenedFile& second) {
            return compareInspections(first.inspection, second.inspection, first.setup.options.passes,
                                      second.setup.options.passes);
        });
}

Result<QList<Comparison>> chooseSteps(const OpenedFile& opened, const QCommandLineParser& parser,
                                      ExportFormat format) {
    const Inspection& inspection = opened.inspection;
    const auto alone = [](const Comparison& step) { return QList{step}; };
    const QString step = parser.value("step");
    if (parser.isSet("against") && parser.isSet("step"))
        return failure({}, "--against draws two whole plans, so it takes no --step");
    if (parser.isSet("against"))
        return againstOther(opened, parser).map(alone);
    if (step == "all" || (!parser.isSet("step") && format == ExportFormat::Html))
        return allStepsOf(inspection);
    if (parser.isSet("step"))
        return passNamed(inspection, step).map(alone);
    if (const std::optional<Bookmark>& saved = opened.setup.bookmark)
        return alone(compareAt(inspection.traces.first(), saved->positionIn(inspection.traces.first())));
    const Trace& trace = mostTellingTrace(inspection);
    return alone(compareAt(trace, openingPosition(inspection, trace)));
}

Assessment assessmentOf(const OpenedFile& opened) {
    QList<Engine> engines;
    for (const Trace& trace : opened.inspection.traces)
        engines << trace.opened.engine();
    return assess(opened.inspection, opened.setup.options, engines);
}

Result<ExitStatus> exportPlayerOfArgument(const QCommandLineParser& parser) {
    return openArgument(parser).and_then([&](const OpenedFile& opened) {
        return checkOutput(parser.value("output"), opened)
            .and_then([&] { return chooseSteps(opened, parser, ExportFormat::Svg); })
            .and_then(
                [&](const QList<Comparison>& steps) { return writePlayer(opened, steps.first(), parser); })
            .map([] { return ExitStatus::Done; });
    });
}

Result<ExitStatus> exportArgument(const QCommandLineParser& parser) {
    if (const Result<void> fits = checkPlayerOptions(parser); !fits)
        return tl::make_unexpected(fits.error());
    if (parser.isSet("player"))
        return exportPlayerOfArgument(parser);
    return readRequest(parser).and_then([&](ExportRequest request) {
        return openArgument(parser)
            .and_then([&](const OpenedFile& opened) {
                request.options = sharedInput(opened.inspection, opened.setup.options).optionTexts();
                return readyToShare(opened, parser).map([&](const OpenedFile& shared) {
                    if (request.format == ExportFormat::Html && !parser.isSet("against"))
                        request.assessment = assessmentOf(opened);
                    return shared;
                });
            })
            .and_then([&](const OpenedFile& shared) {
                request.source = shared.inspection.source;
                request.run = shared.inspection.run;
                return chooseSteps(shared, parser, request.format);
            })
            .and_then([&](const QList<Comparison>& steps) {
                request.steps = steps;
                return runExport(request);
            })
            .map([](const Exported&) { return ExitStatus::Done; });
    });
}

} // namespace

Command exportCommand() {
    return {
        "export", "Draw steps before and after, with their verdicts, as SVG, PNG, PDF, DOT or an HTML report",
        QList<QCommandLineOption>{
            {{"o", "output"}, "The file to write: a name that ends in .svg, .png, .pdf, .dot or .html.", "OUT"},
            {"step", "Draw this pass, or all. The default is the most telling decision, and all for HTML.",
             "PASS"},
            {"side", "before, after or both (the default).", "SIDE", "both"},
            {"scale", "Pixels of a PNG for each of the picture's, from 0.25 to 8. The default is 2.", "FACTOR"},
            {"dark", "Use the dark palette."},
            {"ids", "Put Pig's id on every stage."},
            {"unfold", "Draw each of the stages that a large plan repeats, not one for them all."},
            {"against", "Draw the plan beside this other one, as diff compares them.", "FILE"}} +
            playerOptions(),
        true, exportArgument};
}

} // namespace pigscope::cli
