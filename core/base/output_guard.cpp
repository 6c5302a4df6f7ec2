#include "core/base/output_guard.h"

#include "core/base/wording.h"

#include <QFileInfo>

#include <filesystem>

namespace pigscope {

Result<void> checkSparesInputs(const QString& output, const QStringList& inputs) {
    // Writing to a terminal or a pipe destroys nothing.
    const QFileInfo target(output);
    for (const QString& input : target.isFile() ? inputs : QStringList()) {
        std::error_code isNoFile;
        if (std::filesystem::equivalent(target.filesystemFilePath(), QFileInfo(input).filesystemFilePath(),
                                        isNoFile)) {
            return failure({output},
                           phrase("this is %1, and the output would overwrite it; choose another name",
                                  input == output ? "an input" : "the input " + inQuotes(oneLine(input, 200))));
        }
    }
    return {};
}

} // namespace pigscope
