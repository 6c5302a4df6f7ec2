#include "app/window/window_command.h"

#include "app/cli/shared_options.h"
#include "app/window/main_window.h"
#include "core/base/wording.h"
#include "core/layout/dot_helper.h"

#include <QApplication>
#include <QFileInfo>

namespace pigscope {
namespace {

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

QString programHelp(const QCommandLineParser& parser) {
    QString help = "Pigscope shows what Apache Pig's optimizer does to a plan, and why.\n\nUsage:\n"
                   "  pigscope [FILE...]        Open the window\n";
    for (const cli::Command& command : cli::allCommands())
        help += phrase("  pigscope %1 %2\n", (command.name + ' ' + command.files.join(' ')).leftJustified(16),
                       command.summary);
    return help + "\nSubcommands need no display, and each has its own --help. - reads standard input.\n\n" +
           cli::optionsHelp(parser);
}

Result<cli::ExitStatus> showWindow(int& argc, char** argv, const QStringList& files, InspectOptions options) {
    const QString first = files.value(0, "-");
    const bool isBareWord = !first.contains('.') && !first.contains('/');
    if (first != "-" && !QFileInfo::exists(first) && (isBareWord || !hasDisplay()))
        return failure(
            {}, phrase("%1 is neither a file nor a subcommand. See “pigscope --help”.", inQuotes(first)));
    if (!hasDisplay())
        return failure({}, "there is no display to open a window on. This works without one: pigscope check " +
                               files.value(0, "FILE"));
    const QApplication application(argc, argv);
    QSettings settings;
    options.passes.reconstruct = true;
    MainWindow window(settings, LayoutHelper::of(QCoreApplication::applicationFilePath()), options);
    for (const QString& file : files) {
        if (file != "-")
            window.openFile(file);
        else if (const Result<SourceText> input = cli::readArgument(file))
            window.openText(*input);
        else
            return tl::make_unexpected(input.error());
    }
    window.show();
    QApplication::exec();
    return cli::ExitStatus::Done;
}

} // namespace

cli::ExitStatus runWindow(int& argc, char** argv) {
    QCommandLineParser parser;
    parser.addOptions(cli::sharedOptions() << QCommandLineOption("version", "Show the version."));
    {
        const QCoreApplication withoutDisplay(argc, argv);
        parseDotIn(QCoreApplication::applicationFilePath());
        if (!parser.parse(cli::withPigSpellings(QCoreApplication::arguments())))
            return cli::reportError({{}, parser.errorText() + " See “pigscope --help”."});
        if (parser.isSet("help") || parser.isSet("version")) {
            const QString text = parser.isSet("help")
                                     ? programHelp(parser)
                                     : "pigscope " + QCoreApplication::applicationVersion() + '\n';
            return cli::printOutput(text.toUtf8()) ? cli::ExitStatus::Done : cli::ExitStatus::BadInput;
        }
    }
    const Result<cli::ExitStatus> status =
        cli::readSharedOptions(parser).and_then([&](const InspectOptions& options) {
            return showWindow(argc, argv, parser.positionalArguments(), options);
        });
    return status ? *status : cli::reportError(status.error());
}

} // namespace pigscope
