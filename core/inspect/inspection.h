#pragma once

#include "core/base/text_file.h"
#include "core/exec/data_source.h"
#include "core/inspect/recorded_run.h"
#include "core/latin/source/parameters.h"

namespace pigscope {

struct InspectOptions {
    /// Unset, it is every engine that the input has a plan for.
    std::optional<Engine> engine;
    PassOptions passes;
    /// Which plan to read, from 1, of a text that holds several.
    std::optional<int> plan;
    /// A run to lay over the plan, in place of any that the input has itself.
    std::optional<RunSummary> summary;
    /// For a script's `$parameters`.
    ParameterValues parameters;
    /// Texts to take in place of the files that a script imports, by their paths from the script's folder.
    QMap<QString, QString> imports;
    /// Where LOADs lead, for `StreamChoice::Kind::Auto`. With no folder, it is the input's own.
    DataSource data;
};

/// An input, and what the optimizer makes of it.
struct Inspection {
    SourceText source;
    /// One for each engine, and never none.
    QList<Trace> traces;
    QList<Diagnostic> warnings;
    /// The real row counts and tasks, where there is a run summary that matches.
    std::optional<RecordedRun> run;
    /// The input is Pig Latin, not a plan that Pig printed.
    bool isScript = false;
    QList<ScriptParameter> parameters;
    /// What the script's SET commands give. `PassOptions::properties` wins over them.
    QMap<QString, QString> scriptProperties;
};

/// Reads the input and runs the passes. The window and every subcommand begin here.
Result<Inspection> inspect(const SourceText& source, const InspectOptions& options = {});

/// Whether `inspect` takes the text for Pig Latin, whether or not it compiles.
bool isScript(const SourceText& source);

/// The parameters that a script mentions. It is cheap, and answers for a script that does not compile.
QList<ScriptParameter> parametersOf(const SourceText& source, const InspectOptions& options = {});

/// The files that a script imports, as `InspectOptions::imports` takes them.
QMap<QString, QString> importsOf(const SourceText& source, const InspectOptions& options = {});

/// Every path at which a script's IMPORTs were looked for, whether or not it compiles.
QStringList importPathsOf(const SourceText& source, const InspectOptions& options);

} // namespace pigscope
