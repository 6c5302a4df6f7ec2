#pragma once

#include "core/inspect/inspection.h"

namespace pigscope::test {

/// The value of a result that the test needs in order to go on at all.
template <typename T>
T must(Result<T> result) {
    if (!result)
        qFatal("%s", qPrintable(result.error().toString()));
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

/// The error of a result, or an empty text if it has none.
template <typename T>
QString errorOf(const Result<T>& result) {
    return result ? QString() : result.error().toString();
}

/// A file of the source tree, such as `samples/join-streams.txt`.
QString sourcePath(const QString& relative);
QString sourceText(const QString& relative);
Plan readPlan(const QString& relative);

/// The bytes of a file that must be there, as UTF-8.
QString fileText(const QString& path);
/// Makes the file's folder too.
void writeText(const QString& path, const QString& text);

/// How many seeds a property test tries: `PIGSCOPE_SEEDS`, or else this many, and fewer under a sanitizer.
int seedCount(int usual);

/// The built `pigscope`.
QString programPath();

} // namespace pigscope::test
