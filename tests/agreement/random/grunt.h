#pragma once

#include "core/base/diagnostic.h"
#include "core/plan/plan.h"

#include <functional>

namespace pigscope::test {

struct GruntCommand {
    /// Where its relative paths lead. Grunt has no quoting, so the path must be a plain one.
    QString folder;
    QString text;
};

/// Gives the commands to one JVM of Pig in local mode, on its standard input, where Grunt goes on after an
/// error. As each ends, `ended` gets its position and what it logged. The result is how many did: if Pig dies
/// or falls silent, that command is the last.
Result<qsizetype> runGrunt(const QString& pig, Engine engine, const QList<GruntCommand>& commands,
                           const std::function<void(qsizetype, const QString&)>& ended);

} // namespace pigscope::test
