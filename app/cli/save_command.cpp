#include "app/cli/command.h"

#include "core/base/wording.h"
#include "core/inspect/sharing.h"

#include <QFileInfo>

namespace pigscope::cli {
namespace {

Result<ExitStatus> runSave(const QCommandLineParser& parser) {
    const QString path = parser.value("output");
    if (QFileInfo(path).suffix().toLower() != savedInspectionEnding)
        return failure({}, phrase("save needs -o with a name that ends in .%1", savedInspectionEnding));
    return openArgument(parser)
        .and_then([&](const OpenedFile& opened) {
            return checkOutput(path, opened)
                .and_then([&] { return saveInspection(opened.setup, path); })
                .map([&] { printWarnings(inputToSave(opened.setup.source, opened.setup.options).warnings); });
        })
        .map([] { return ExitStatus::Done; });
}

} // namespace

Command saveCommand() {
    return {"save",
            "Save the input and the options as one file, which the window and every subcommand open",
            {{{"o", "output"}, "The file to write: a name that ends in .pigscope.", "OUT"}},
            false,
            runSave};
}

} // namespace pigscope::cli
