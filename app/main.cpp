#include "app/window/window_command.h"
#include "core/layout/dot_helper.h"
#include "core/layout/layout_helper.h"

#include <QGuiApplication>

namespace pigscope {
namespace {

cli::ExitStatus runSubcommand(const cli::Command& command, int& argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // With no display there is no session either, and Qt would warn that its folder is missing.
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    const std::unique_ptr<QCoreApplication> application(command.draws ? new QGuiApplication(argc, argv)
                                                                      : new QCoreApplication(argc, argv));
    parseDotIn(QCoreApplication::applicationFilePath());
    return cli::runCommand(command, QCoreApplication::arguments().sliced(1));
}

cli::ExitStatus runProgram(int& argc, char** argv) {
    QCoreApplication::setOrganizationName("pigscope");
    QCoreApplication::setApplicationName("pigscope");
    QCoreApplication::setApplicationVersion(PIGSCOPE_VERSION);
    const QString first = argc > 1 ? argv[1] : "";
    if (first == layoutHelperArgument) {
        serveLayouts();
        return cli::ExitStatus::Done;
    }
    if (first == dotHelperArgument) {
        serveDotGraph();
        return cli::ExitStatus::Done;
    }
    const auto command = std::ranges::find(cli::allCommands(), first, &cli::Command::name);
    return command == cli::allCommands().end() ? runWindow(argc, argv) : runSubcommand(*command, argc, argv);
}

} // namespace
} // namespace pigscope

int main(int argc, char** argv) {
    return static_cast<int>(pigscope::runProgram(argc, argv));
}
