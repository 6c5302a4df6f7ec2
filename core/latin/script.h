#pragma once

#include "core/latin/logical_plan.h"
#include "core/latin/source/parameters.h"
#include "core/plan/properties.h"

#include <QSet>

namespace pigscope {

/// The texts of imported files, by the paths that the IMPORTs give.
using ImportedTexts = QMap<QString, QString>;

struct ScriptOptions {
    ParameterValues parameters;
    /// A file that the script imports, or nothing if there is no such file.
    std::function<std::optional<Result<SourceText>>(const QString& path)> readImport;
    /// As `-D` gives them. The script's SET commands win over them.
    Properties properties;
    /// These are taken in place of any file.
    ImportedTexts keptImports;
    /// Parameters that must be given, and never take their `%default`.
    QStringList withheld;
    /// A file such as `.pig_schema` beside the data of a LOAD, or nothing if there is no such file.
    std::function<std::optional<Result<SourceText>>(const QString& loadPath, const QString& name)> readSideFile;
};

struct ScriptImports {
    /// As the IMPORTs give them, in order.
    QStringList paths;
    ImportedTexts texts;
    /// The files that were read.
    QStringList files;
    /// Every path at which one was looked for.
    QStringList lookedAt;
    /// The paths, as the IMPORTs give them, that led to no file.
    QStringList missing;
};

/// What a script takes from outside and what it sets, which is known even of one that does not compile.
struct ScriptOutline {
    /// In order of first mention.
    QList<ScriptParameter> parameters;
    /// The given and the withheld parameters whose values it uses.
    QSet<QString> needed;
    /// What its SET commands give.
    Properties properties;
    ScriptImports imports;
    /// False if an error kept the rest of the script from being read.
    bool isWhole = true;
};

/// A Pig Latin script, understood.
struct Script {
    /// As it was written: no pass has seen it.
    latin::LogicalPlan plan;
    ScriptOutline outline;
    QList<Diagnostic> warnings;
};

/// Nothing in the script is ever run.
Result<Script> readScript(const SourceText& source, const ScriptOptions& options = {});

/// It only preprocesses.
ScriptOutline outlineScript(const SourceText& source, const ScriptOptions& options = {});

/// Whether some line begins as only a Pig Latin statement does.
bool looksLikeScript(const QString& text);

} // namespace pigscope
