#pragma once

#include "core/inspect/inspection.h"

namespace pigscope::test {

struct CaseArguments {
    QStringList words;
    InspectOptions options;
};

/// Reads `--engine`, `--stream`, `--passes`, `--reconstruct`, and Pig's `-D`, `-p`, `-m` and `-t`, from a line
/// in which double quotes hold a word together.
Result<CaseArguments> readCaseArguments(const QString& line);

} // namespace pigscope::test
