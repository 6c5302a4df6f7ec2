#include "core/inspect/inspection.h"

#include "core/base/wording.h"
#include "core/compile/compile.h"
#include "core/exec/constants.h"
#include "core/exec/sampling/key_sampling.h"
#include "core/formats/plan_forms.h"
#include "core/inspect/script_options.h"
#include "core/latin/script.h"
#include "core/passes/logical/logical_trace.h"
#include "core/values/dates/zones.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace pigscope {
namespace {

/// A mismatch is only a warning, since an option or an edit may have changed the plan since the run.
Inspection withRun(Inspection inspection, const std::optional<RunSummary>& summary) {
    if (!summary)
        return inspection;
    const Result<RecordedRun> run = recordedRun(*summary, inspection.traces);
    if (!run) {
        inspection.warnings << run.error();
        return inspection;
    }
    inspection.run = *run;
    inspection.warnings << summary->warnings << run->warnings;
    std::stable_partition(inspection.traces.begin(), inspection.traces.end(),
                          [&](const Trace& trace) { return trace.opened.engine() == run->plan.engine(); });
    return inspection;
}

std::optional<Result<SourceText>> readImportedFile(const QString& path) {
    // Reading a pipe or a device might never end.
    return QFileInfo(path).isFile() ? std::optional(readTextFile(path)) : std::nullopt;
}

/// A saved inspection has a withheld parameter's name wherever a path had its value.
template <typename Map>
Map withCredentialsBack(const Map& byPath, const InspectOptions& options) {
    Map restored = byPath;
    for (const auto& [path, target] : byPath.asKeyValueRange()) {
        QString whole = path;
        for (const QString& name : options.withheld)
            whole.replace("${" + name + '}', options.parameters.value(name, '$' + name));
        if (!byPath.contains(whole))
            restored.insert(whole, target);
    }
    return restored;
}

ScriptOptions scriptOptions(const InspectOptions& options) {
    return {options.parameters, readImportedFile, options.passes.properties,
            withCredentialsBack(options.imports, options), options.withheld};
}

Plan withProperties(Plan plan, const Properties& set) {
    PlanContext context = plan.context();
    context.properties = propertiesToKeep(set);
    plan.setContext(context);
    return plan;
}

/// A run has only the plan to ask, so it also holds a zone that `-D` gave.
Plan withDefaultZone(Plan plan, const PassOptions& passes) {
    PlanContext context = plan.context();
    if (passes.properties.contains(values::defaultZoneProperty))
        context.properties.insert(values::defaultZoneProperty, passes.properties[values::defaultZoneProperty]);
    plan.setContext(context);
    return plan;
}

/// The log around a plan may hold any bytes. The lines of its operators may not.
Result<void> checkOperatorsDecoded(const Plan& plan, const SourceText& source) {
    static const QRegularExpression lineEnd(R"(\r\r?\n|\r|\n)");
    if (!source.encoding.hasBadBytes)
        return {};
    const QStringList lines = source.text.split(lineEnd);
    for (const Stage* stage : plan.stages()) {
        for (const Operator* op : operatorsOf(*stage, Reach::Everything)) {
            if (const qsizetype bad = badByteIn(lines.value(op->source.line - 1), source.encoding); bad >= 0)
                return failure({source.name, op->source.line, static_cast<int>(bad + 1)},
                               badByteMessage(source.encoding));
        }
    }
    return {};
}

/// A file that is named like a script gets the parser's message, however little of one it holds.
bool readsAsScript(const SourceText& source) {
    return source.name.endsWith(".pig", Qt::CaseInsensitive) || looksLikeScript(source.text);
}

PassOptions passOptionsOf(const SourceText& source, const InspectOptions& options, const Properties& set) {
    PassOptions passes = options.passes;
    passes.properties = propertiesInForce(passes.properties, set);
    if (!passes.sampleKeys)
        passes.sampleKeys = keySamplerFor({.data = dataSourceOf(source, options), .keepRows = false});
    return passes;
}

Result<Inspection> inspectScript(const SourceText& source, const InspectOptions& options) {
    const Result<Script> script = readScript(source, scriptOptionsOf(source, options));
    if (!script)
        return tl::make_unexpected(script.error());
    Inspection inspection{source, {}, script->warnings, {}, true, script->outline};
    const PassOptions passes = passOptionsOf(source, options, script->outline.properties);
    const values::DefaultZoneScope zone(passes.properties.value(values::defaultZoneProperty));
    const auto logical = optimizeLogical(script->plan, passes, evaluateConstant);
    for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
        if (options.engine.value_or(engine) != engine)
            continue;
        const Result<Trace> trace =
            optimize(withDefaultZone(
                         withProperties(compile(logical->result, engine), script->outline.properties), passes),
                     passes);
        if (!trace)
            return failure({source.name, trace.error().location.line}, trace.error().message);
        inspection.traces << precededBy(logical, *trace);
        for (const Diagnostic& warning : std::as_const(inspection.traces.last().warnings)) {
            if (!inspection.warnings.contains(warning))
                inspection.warnings << warning;
        }
    }
    return withRun(inspection, options.summary);
}

} // namespace

ScriptOptions scriptOptionsOf(const SourceText& script, const InspectOptions& options) {
    ScriptOptions reading = scriptOptions(options);
    reading.readSideFile = [data = dataSourceOf(script, options)](const QString& path, const QString& name) {
        return readSideFile(path, name, data);
    };
    return reading;
}

bool isScript(const SourceText& source) {
    return readsAsScript(source) && (QStringView(source.text).trimmed().isEmpty() || !readAnyPlan(source));
}

ScriptOutline outlineOf(const SourceText& script, const InspectOptions& options) {
    return outlineScript(script, scriptOptions(options));
}

QMap<QString, QString> sideFilesReadBy(const SourceText& script, const InspectOptions& options) {
    QMap<QString, QString> texts;
    ScriptOptions reading = scriptOptions(options);
    reading.readSideFile = [&texts, data = dataSourceOf(script, options)](const QString& path,
                                                                          const QString& name) {
        std::optional<Result<SourceText>> file = readSideFile(path, name, data);
        if (file && *file)
            texts.insert(keptNameOf(path, name), (*file)->text);
        return file;
    };
    // Past an error the script was not read, and may need what was kept before.
    QMap<QString, QString> kept =
        readScript(script, reading) ? QMap<QString, QString>() : options.data.keptSideFiles;
    kept.insert(texts);
    return kept;
}

QStringList inputsOf(const Inspection& inspection, const InspectOptions& options) {
    const DataSource data = dataSourceOf(inspection.source, options);
    QStringList files = QStringList{inspection.source.name} + options.readFrom +
                        inspection.outline.imports.files + data.replacements.values();
    for (const LoadResolution& load : resolveLoads(inspection.traces.first().opened, data)) {
        for (const InputFile& file : load.files.value_or(QList<InputFile>()))
            files << file.path;
    }
    return files;
}

DataSource dataSourceOf(const SourceText& source, const InspectOptions& options) {
    DataSource data = options.data;
    data.replacements = withCredentialsBack(data.replacements, options);
    data.keptSideFiles = withCredentialsBack(data.keptSideFiles, options);
    if (data.folder.isEmpty())
        data.folder = QFileInfo(source.name).path();
    return data;
}

Result<Inspection> inspect(const SourceText& source, const InspectOptions& options) {
    return inspect(source, options, [](Plan&) {});
}

Result<Inspection> inspect(const SourceText& source, const InspectOptions& options,
                           const std::function<void(Plan&)>& prepare) {
    const std::optional<Result<ReadPlan>> found = readAnyPlan(source, options.plan);
    if (!found && readsAsScript(source))
        return inspectScript(source, options);
    const Result<ReadPlan> read = found ? *found : tl::make_unexpected(notAPlan(source));
    if (!read)
        return tl::make_unexpected(read.error());
    if (const Result<void> decoded = checkOperatorsDecoded(read->plan, source); !decoded)
        return tl::make_unexpected(decoded.error());
    if (options.engine && *options.engine != read->plan.engine()) {
        return failure({source.name},
                       phrase(read->summary
                                  ? "this is the log of a %1 run, not of a %2 run"
                                  : "this is a %1 plan, and plan text cannot be turned into a %2 plan",
                              read->plan.engine(), *options.engine));
    }
    Plan plan = read->plan;
    prepare(plan);
    const PassOptions passes = passOptionsOf(source, options, read->plan.context().properties);
    const Result<Trace> trace = optimize(withDefaultZone(plan, passes), passes);
    if (!trace)
        return failure({source.name, trace.error().location.line}, trace.error().message);
    return withRun({source, {*trace}, read->warnings + trace->warnings},
                   options.summary ? options.summary : read->summary);
}

} // namespace pigscope
