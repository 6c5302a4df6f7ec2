#pragma once

#include "core/latin/logical_plan.h"
#include "core/latin/source/parameters.h"

namespace pigscope {

struct ScriptOptions {
    ParameterValues parameters;
    /// The text of a file that the script imports, or nothing if there is no such file to read.
    std::function<std::optional<QString>(const QString& path)> readImport;
    /// As `-D` gives them. They win over the script's SET commands.
    QMap<QString, QString> properties;
};

/// A Pig Latin script, understood.
struct Script {
    /// After Pig's logical rewrites.
    latin::LogicalPlan plan;
    /// What its SET commands give.
    QMap<QString, QString> properties;
    QList<ScriptParameter> parameters;
    QList<Diagnostic> warnings;
};

/// Nothing in the script is ever run. `name` is for messages, and imports are looked for beside it.
Result<Script> readScript(const QString& name, const QString& text, const ScriptOptions& options = {});

/// In order of first mention. It only preprocesses, so it answers for a script that does not compile.
QList<ScriptParameter> scriptParameters(const QString& name, const QString& text,
                                        const ScriptOptions& options = {});

/// Whether some line begins as only a Pig Latin statement does.
bool looksLikeScript(const QString& text);

} // namespace pigscope
