#include "core/inspect/inspection.h"

#include "core/base/wording.h"
#include "core/compile/compile.h"
#include "core/exec/key_sampling.h"
#include "core/formats/plan_forms.h"
#include "core/latin/script.h"

#include <QDir>

namespace pigscope {
namespace {

/// A mismatch is only a warning, since an option or an edit may have changed the plan since the run.
Inspection withRun(Inspection inspection, const std::optional<RunSummary>& summary) {
    if (!summary)
        return inspection;
    if (const Result<RecordedRun> run = recordedRun(*summary, inspection.traces))
        inspection.run = *run;
    else
        inspection.warnings << run.error();
    return inspection;
}

QString pathFrom(const SourceText& script, const QString& path) {
    return QFileInfo(script.name).absoluteDir().relativeFilePath(QFileInfo(path).absoluteFilePath());
}

/// A saved script may have moved away from what it imports by a whole path, so a file name alone will do.
std::optional<QString> keptImport(const QMap<QString, QString>& imports, const QString& path) {
    QStringList namesakes = imports.keys();
    namesakes.removeIf(
        [&](const QString& other) { return QFileInfo(other).fileName() != QFileInfo(path).fileName(); });
    const QString kept = namesakes.size() == 1 ? namesakes.first() : path;
    return imports.contains(kept) ? std::optional(imports[kept]) : std::nullopt;
}

ScriptOptions scriptOptions(const SourceText& source, const InspectOptions& options) {
    const auto readImport = [&](const QString& path) -> std::optional<QString> {
        if (const std::optional<QString> kept = keptImport(options.imports, pathFrom(source, path)))
            return kept;
        // Reading a pipe or a device might never end.
        if (!QFileInfo(path).isFile())
            return std::nullopt;

        const Result<SourceText> file = readTextFile(path);
        return file ? std::optional(file->text) : std::nullopt;
    };
    return {options.parameters, readImport, options.passes.properties};
}

/// A file that is named like a script gets the parser's message, however little of one it holds.
bool readsAsScript(const SourceText& source) {
    return source.name.endsWith(".pig", Qt::CaseInsensitive) || looksLikeScript(source.text);
}

DataSource dataSourceOf(const SourceText& source, const InspectOptions& options) {
    return {options.data.folder.isEmpty() ? QFileInfo(source.name).path() : options.data.folder,
            options.data.replacements};
}

PassOptions passOptionsOf(const SourceText& source, const InspectOptions& options) {
    PassOptions passes = options.passes;
    if (!passes.sampleKeys) {
        passes.sampleKeys = [data = dataSourceOf(source, options)](const Plan& plan, const StageId& stage) {
            return sampleKeys(plan, stage, {.data = data, .keepRows = false});
        };
    }
    return passes;
}

Result<Inspection> inspectScript(const SourceText& source, const InspectOptions& options) {

    const Result<Script> script = readScript(source.name, source.text, scriptOptions(source, options));
    if (!script)
        return tl::make_unexpected(script.error());
    Inspection inspection{source, {}, script->warnings, {}, true, script->parameters, script->properties};
    PassOptions passes = passOptionsOf(source, options);
    passes.properties = script->properties;
    passes.properties.insert(options.passes.properties);
    for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
        if (options.engine.value_or(engine) != engine)
            continue;
        const Result<Trace> trace = optimize(compile(script->plan, engine), passes);
        if (!trace)
            return failure({source.name, trace.error().location.line}, trace.error().message);
        inspection.traces << *trace;
        for (const Diagnostic& warning : trace->warnings) {
            if (!inspection.warnings.contains(warning))
                inspection.warnings << warning;
        }
    }
    return withRun(inspection, options.summary);
}

} // namespace

bool isScript(const SourceText& source) {
    return readsAsScript(source) && !readAnyPlan(source);
}

QList<ScriptParameter> parametersOf(const SourceText& source, const InspectOptions& options) {
    return scriptParameters(source.name, source.text, scriptOptions(source, options));
}

QMap<QString, QString> importsOf(const SourceText& source, const InspectOptions& options) {
    QMap<QString, QString> imports;
    ScriptOptions recording = scriptOptions(source, options);
    recording.readImport = [&, read = recording.readImport](const QString& path) {
        std::optional<QString> text = read(path);
        if (text)
            imports[pathFrom(source, path)] = *text;
        return text;
    };
    if (isScript(source))
        scriptParameters(source.name, source.text, recording);
    return imports;
}

QStringList importPathsOf(const SourceText& source, const InspectOptions& options) {
    QStringList paths;
    ScriptOptions recording = scriptOptions(source, options);
    recording.readImport = [&, read = recording.readImport](const QString& path) {
        return read(paths.emplace_back(path));
    };
    scriptParameters(source.name, source.text, recording);
    return paths;
}

Result<Inspection> inspect(const SourceText& source, const InspectOptions& options) {
    const std::optional<Result<ReadPlan>> found = readAnyPlan(source, options.plan);
    if (!found && readsAsScript(source))
        return inspectScript(source, options);
    const Result<ReadPlan> read = found ? *found : tl::make_unexpected(notAPlan(source));
    if (!read)
        return tl::make_unexpected(read.error());
    if (options.engine && *options.engine != read->plan.engine()) {
        return failure({source.name}, phrase("this is a %1 plan, and plan text cannot be turned into a %2 plan",
                                             read->plan.engine(), *options.engine));
    }
    const Result<Trace> trace = optimize(read->plan, passOptionsOf(source, options));
    if (!trace)
        return failure({source.name, trace.error().location.line}, trace.error().message);
    return withRun({source, {*trace}, read->warnings + trace->warnings},
                   options.summary ? options.summary : read->summary);
}

} // namespace pigscope
