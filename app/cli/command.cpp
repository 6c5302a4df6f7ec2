#include "app/cli/command.h"

#include "app/cli/heap.h"
#include "app/cli/pig_options.h"
#include "app/cli/shared_options.h"
#include "core/base/output_guard.h"
#include "core/base/wording.h"
#include "core/formats/logs/run_log.h"
#include "core/inspect/two_plans.h"
#include "core/pig/script_lines.h"
#include "core/reports/paragraph.h"

#include <QFile>
#include <QFileInfo>

namespace pigscope::cli {
namespace {

/// Of two files, it is the second that `--pig` has explained.
Result<OpenedFile> openFile(const QString& path, const QCommandLineParser& parser, bool mayAskPig) {
    std::optional<SourceText> explainedScript;
    return readArgument(path)
        .and_then([&](const SourceText& file) { return setupOf(file, parser); })
        .and_then([&](SavedInspection setup) -> Result<SavedInspection> {
            setup.options.readFrom << (path == "-" ? "/dev/stdin" : path);
            if (!mayAskPig)
                return setup;
            if (parser.isSet("pig"))
                setup.options.readFrom << outlineOf(setup.source, setup.options).imports.files;
            return explainedIfAsked(parser, setup.source, setup.options).map([&](const SourceText& source) {
                if (parser.isSet("pig"))
                    explainedScript = setup.source;
                setup.source = source;
                return setup;
            });
        })
        .and_then([&](const SavedInspection& setup) {
            const Result<Inspection> inspected =
                explainedScript ? inspectExplained(setup.source, *explainedScript, setup.options)
                                : inspect(setup.source, setup.options);
            return inspected.map([&](Inspection inspection) {
                printWarnings(inspection.warnings);
                std::stable_partition(
                    inspection.traces.begin(), inspection.traces.end(), [&](const Trace& trace) {
                        return setup.bookmark && setup.bookmark->engine == trace.opened.engine();
                    });
                return OpenedFile{setup, inspection};
            });
        });
}

} // namespace

Result<SavedInspection> setupOf(const SourceText& file, const QCommandLineParser& parser) {
    const SavedInspection bare{file, {.data = {QFileInfo(file.name).path()}}};
    return (isSavedInspection(file.text) ? readSavedInspection(file) : bare)
        .and_then([&](SavedInspection setup) {
            return readSharedOptions(parser, setup.options).map([&](const InspectOptions& options) {
                setup.options = options;
                if (parser.isSet("summary") && options.summary && !options.summary->lacksEngine &&
                    !parser.isSet("engine") && isScript(setup.source))
                    setup.options.engine = options.summary->dags.engine();
                return setup;
            });
        });
}

Result<SourceText> readArgument(const QString& path) {
    if (path != "-")
        return readInputFile(path);
    // It can be read only once, and options are read again for each file.
    static const Result<SourceText> text = []() -> Result<SourceText> {
        QFile input;
        if (!input.open(stdin, QIODevice::ReadOnly))
            return failure({}, "cannot read standard input: " + input.errorString());
        return readInput(input, "<stdin>");
    }();
    return text;
}

const QList<Command>& allCommands() {
    static const QList<Command> commands = {
        adviseCommand(), explainCommand(), checkCommand(),      runPlanCommand(), diffCommand(),
        exportCommand(), saveCommand(),    pigCommandCommand(), rulesCommand(),   handoutCommand()};
    return commands;
}

ExitStatus runCommand(const Command& command, const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOptions(command.options +
                      (command.inspects ? pigOptions() + sharedOptions() : QList{helpOption()}));
    if (!parser.parse(withPigSpellings(arguments)))
        return reportError({{}, phrase("%1 See “pigscope %2 --help”.", parser.errorText(), command.name)});
    if (parser.isSet("help")) {
        const QString inputs = command.inspects ? "A file is a Pig Latin script, a plan that Pig printed or a "
                                                  "saved inspection; - reads standard input.\n"
                                                : "";
        const QString help = phrase("Usage: pigscope %1 %2 [options]\n%3.\n%4\n%5", command.name,
                                    command.files.join(' '), command.summary, inputs, optionsHelp(parser));
        return printOutput(help.toUtf8()) ? ExitStatus::Done : ExitStatus::BadInput;
    }
    const qsizetype given = parser.positionalArguments().size();
    const bool takesMany = command.files.last().endsWith("...");
    if (takesMany && given == 0)
        return reportError(
            {{}, phrase("%1 takes a file or a folder. See “pigscope %1 --help”.", command.name)});
    if ((given > command.files.size() && !takesMany) ||
        given < command.files.size() - command.files.filter("[").size()) {
        return reportError({{},
                            phrase("%1 takes %2. See “pigscope %1 --help”.", command.name,
                                   command.files.size() == 1 ? "one " + command.files.first() : "two files")});
    }
    growHeapInHugePages();
    const Result<ExitStatus> status = command.run(parser);
    return status ? *status : reportError(status.error());
}

Result<OpenedFile> openArgument(const QCommandLineParser& parser) {
    Result<OpenedFile> opened =
        openFile(parser.positionalArguments().constFirst(), parser,
                 parser.positionalArguments().size() == 1 && !parser.optionNames().contains("against"));
    // This copy shares the plans and is never destroyed: the end of the process frees them far sooner.
    [[maybe_unused]] static const auto* const kept = new Result<OpenedFile>(opened);
    return opened;
}

Result<Inspection> inspectArgument(const QCommandLineParser& parser) {
    return openArgument(parser).map([](const OpenedFile& opened) { return opened.inspection; });
}

Result<OpenedFile> openSecondFile(const QString& path, const QCommandLineParser& parser) {
    if (path == "-" && parser.positionalArguments().constFirst() == "-")
        return failure({}, "only one of the two files can be standard input");
    return openFile(path, parser, true);
}

Result<void> checkOutput(const QString& path, const OpenedFile& opened) {
    return checkSparesInputs(path, inputsOf(opened.inspection, opened.setup.options));
}

QCommandLineOption formatOption() {
    return {"format", "text (the default) or json.", "FORMAT", "text"};
}

Result<OutputFormat> readFormat(const QCommandLineParser& parser) {
    const QString format = parser.value("format");
    if (format != "text" && format != "json")
        return failure({}, phrase("--format takes text or json, not %1", inQuotes(format)));
    return format == "json" ? OutputFormat::Json : OutputFormat::Text;
}

Result<void> printOutput(const QByteArray& bytes) {
    QFile output;
    if (!output.open(stdout, QIODevice::WriteOnly) || output.write(bytes) != bytes.size() || !output.flush())
        return failure({}, "cannot write the output: " + output.errorString());
    return {};
}

void printMessage(const QString& message) {
    QTextStream errors(stderr);
    for (const QString& line : message.split('\n'))
        errors << harmless(line) << '\n';
}

void printWarnings(const QList<Diagnostic>& warnings) {
    for (const Diagnostic& warning : warnings)
        printMessage(Diagnostic{warning.location, "warning: " + warning.message}.toString());
}

ExitStatus reportError(const Diagnostic& error) {
    printMessage(error.location.file.isEmpty() ? "pigscope: " + error.message : error.toString());
    if (!error.excerpt.isEmpty())
        printMessage(error.excerpt);
    for (const QString& option : error.options)
        printMessage("  give " + option);
    return ExitStatus::BadInput;
}

} // namespace pigscope::cli
