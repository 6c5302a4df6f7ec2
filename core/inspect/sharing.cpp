#include "core/inspect/sharing.h"

#include "core/base/credentials.h"
#include "core/base/wording.h"
#include "core/exec/run.h"
#include "core/formats/json/plan_json_writer.h"
#include "core/inspect/engines.h"
#include "core/inspect/options_in_force.h"
#include "core/latin/masking.h"

#include <QRegularExpression>

namespace pigscope {
namespace {

bool isSubstituted(const QString& parameter, const QString& text) {
    return text.contains(QRegularExpression(phrase(R"(\$\{?%1\b)", QRegularExpression::escape(parameter))));
}

/// Past an error the script was not read, so a mention there has to do.
bool isNeeded(const QString& parameter, const SourceText& script, const ScriptOutline& outline) {
    return outline.needed.contains(parameter) ||
           (!outline.isWhole &&
            isSubstituted(parameter, script.text + '\n' + outline.imports.texts.values().join('\n')));
}

InspectOptions optionsInUse(const SourceText& source, const std::optional<ScriptOutline>& outline,
                            InspectOptions options) {
    const auto isUnused = [&](const QString& name) { return !outline || !isNeeded(name, source, *outline); };
    options.parameters.removeIf([&](const ParameterValues::iterator& entry) { return isUnused(entry.key()); });
    options.withheld.removeIf(isUnused);
    options.writtenParameters.clear();
    options.passes.properties = propertiesToKeep(options.passes.properties);
    options.imports = outline ? outline->imports.texts : ImportedTexts();
    return options;
}

QStringList credentialsAmong(const Properties& properties) {
    QStringList values;
    for (const auto& [name, value] : properties.asKeyValueRange()) {
        if (isCredentialName(name))
            values << value;
    }
    return values;
}

/// Plan text has no parameters left in it, so a credential is known by its value. A short one would also match
/// inside Pig's own words and numbers, and so counts only as a whole argument.
QList<TextSpan> occurrencesOf(QStringList values, const QString& text) {
    constexpr qsizetype shortestAnywhere = 5;
    values.removeAll(QString());
    values.removeDuplicates();
    QList<TextSpan> spans;
    for (const QString& value : std::as_const(values)) {
        const QRegularExpression pattern(
            phrase(value.size() >= shortestAnywhere ? "%1" : R"((?<='|Constant\()%1(?=['\)]))",
                   QRegularExpression::escape(value)));
        for (const QRegularExpressionMatch& match : pattern.globalMatch(text))
            spans << TextSpan{match.capturedStart(), match.capturedEnd()};
    }
    return spans;
}

QList<TextSpan> givenCredentialsIn(const SourceText& plan, const InspectOptions& options) {
    return occurrencesOf(plan.credentials + credentialsOf({}, options), plan.text);
}

/// Pig prints a path, a colon and the function, with no quotes between them.
QList<TextSpan> spelledCredentialsIn(const QString& plan) {
    static const QRegularExpression pigsOwn(R"((?::[A-Za-z_][\w.$]*+)?(?:\($|\)++$)|</)");
    static const QRegularExpression databasePassword(R"(DBStorage\((?:'[^'\n]*+',\s*+){3}'([^'\n]++)',)");
    QList<TextSpan> spans = credentialsIn(plan);
    for (TextSpan& span : spans) {
        if (const qsizetype cut = plan.sliced(span.start, span.end - span.start).indexOf(pigsOwn); cut >= 0)
            span.end = span.start + cut;
    }
    for (const QRegularExpressionMatch& match : databasePassword.globalMatch(plan))
        spans << TextSpan{match.capturedStart(1), match.capturedEnd(1)};
    return spans;
}

/// A masked path of an IMPORT is the key to its text, and only the preprocessor can say what it has become.
ImportedTexts underMaskedPaths(const SharedInput& input, const ScriptOutline& outline,
                               const ImportedTexts& texts) {
    ScriptOptions reading{
        .parameters = input.options.parameters, .keptImports = texts, .withheld = input.options.withheld};
    for (qsizetype round = 0; round < texts.size(); ++round) {
        const ScriptImports now = outlineScript(input.source, reading).imports;
        const auto renamed = std::ranges::mismatch(
            now.paths, outline.imports.paths, [&](const QString& masked, const QString& path) {
                return reading.keptImports.contains(masked) || !texts.contains(path);
            });
        if (renamed.in1 == now.paths.end() || renamed.in2 == outline.imports.paths.end())
            break;
        reading.keptImports.insert(*renamed.in1, texts[*renamed.in2]);
    }
    return reading.keptImports;
}

/// A masked path or constant would find other rows, so the keys are counted in the plan as it really is.
KeySampler samplerOf(const Inspection& real, const InspectOptions& options) {
    return [&real, sampleKeys = keySamplerFor({.data = dataSourceOf(real.source, options), .keepRows = false})](
               const Plan& masked, const StageId& stage) {
        const Plan* plan = &masked;
        for (const PassRun& run : traceFor(real, masked.engine())->runs) {
            for (const Step& step : run.steps) {
                if (step.decision.shuffle && step.decision.target == stage && plan == &masked)
                    plan = &step.before;
            }
        }
        return sampleKeys(*plan, stage);
    };
}

QList<std::pair<const Pass*, Outcome>> outcomesOf(const Inspection& inspection) {
    QList<std::pair<const Pass*, Outcome>> outcomes;
    for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
        const Trace* trace = traceFor(inspection, engine);
        for (const Decision& decision : trace ? trace->decisions() : QList<Decision>())
            outcomes.emplace_back(decision.pass, decision.outcome);
    }
    return outcomes;
}

/// `withCredentialsBack` undoes this once they are given again.
template <typename Map>
Map withNamesInKeys(const Map& map, const ParameterValues& credentials) {
    QStringList names = credentials.keys();
    std::ranges::sort(names, std::greater(), [&](const QString& name) { return credentials[name].size(); });
    QStringList values;
    for (const QString& name : std::as_const(names))
        values << '(' + QRegularExpression::escape(credentials[name]) + ')';
    const QRegularExpression anyValue(values.join('|'));
    Map changed;
    for (const auto& [path, target] : map.asKeyValueRange()) {
        QString key;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : anyValue.globalMatch(names.isEmpty() ? QString() : path)) {
            if (match.capturedLength() == 0)
                continue;
            key += path.sliced(done, match.capturedStart() - done) + "${" +
                   names[match.lastCapturedIndex() - 1] + '}';
            done = match.capturedEnd();
        }
        changed.insert(key + path.sliced(done), target);
    }
    return changed;
}

Result<void> askForFirst(const QStringList& names) {
    return names.isEmpty() ? Result<void>() : failure({}, whyWithheld(names.first()));
}

QStringList stillWithheld(const InspectOptions& options) {
    QStringList names = options.withheld;
    names.removeIf([&](const QString& name) { return options.parameters.contains(name); });
    return names;
}

} // namespace

QStringList SharedInput::optionTexts() const {
    QStringList texts;
    for (const OptionInForce& option : optionsInForce(options))
        texts << option.text;
    return texts;
}

SharedInput sharedInput(const Inspection& inspection, const InspectOptions& options) {
    const SourceText& source = inspection.source;
    const ScriptOutline& outline = inspection.outline;
    SharedInput shared{
        source, optionsInUse(source, inspection.isScript ? std::optional(outline) : std::nullopt, options)};
    // A SET that wins leaves its `-D` with nothing to do.
    for (const QString& name : inspection.traces.first().opened.context().properties.keys())
        shared.options.passes.properties.remove(name);
    shared.leftOut = options.parameters.size() - shared.options.parameters.size() +
                     options.passes.properties.size() - shared.options.passes.properties.size();
    if (inspection.isScript) {
        const MaskedScript masked =
            maskScript(source.text, outline, options.parameters, options.writtenParameters);
        shared.source.text = masked.text;
        shared.isMasked = masked.imports != outline.imports.texts;
        for (const QString& name : shared.options.parameters.keys()) {
            shared.options.parameters[name] = masked.parameters[name];
            shared.isMasked = shared.isMasked || masked.parameters[name] != options.parameters[name];
        }
        shared.options.imports = underMaskedPaths(shared, outline, masked.imports);
    } else {
        shared.source.text =
            withMasks(source.text, spelledCredentialsIn(source.text) + givenCredentialsIn(source, options));
    }
    shared.isMasked = shared.isMasked || shared.source.text != source.text;
    return shared;
}

Result<Inspection> sharedInspection(const Inspection& inspection, const InspectOptions& options) {
    SharedInput input = sharedInput(inspection, options);
    if (!input.isMasked)
        return inspection;
    input.options.passes.sampleKeys = samplerOf(inspection, options);
    input.options.passes.properties = options.passes.properties;
    const Result<Inspection> masked = inspect(input.source, input.options);
    if (!masked || outcomesOf(*masked) != outcomesOf(inspection)) {
        return failure({inspection.source.name, masked ? 0 : masked.error().location.line},
                       "the plan is not the same with its credentials masked, so nothing is exported; if a "
                       "parameter is named like a credential and is none, rename it");
    }
    Inspection shared = *masked;
    for (qsizetype index = 0; index < shared.traces.size(); ++index)
        shared.traces[index] = *traceFor(*masked, inspection.traces[index].opened.engine());
    return shared;
}

SourceText maskedSource(const SourceText& source) {
    SourceText masked = source;
    masked.text = isScript(source) ? maskScript(source.text, outlineOf(source), {}, {}).text
                                   : withMasks(source.text, spelledCredentialsIn(source.text));
    return masked;
}

QStringList credentialsOf(const SourceText& script, const InspectOptions& options) {
    return maskScript(script.text, outlineOf(script, options), options.parameters, options.writtenParameters)
               .hidden +
           credentialsAmong(options.passes.properties);
}

QString maskedMessage(const QString& message, const QStringList& credentials) {
    return withMasks(message, credentialsIn(message) + occurrencesOf(credentials, message));
}

InputToSave inputToSave(const SourceText& source, const InspectOptions& options) {
    const Diagnostic spelled{{source.name},
                             "a credential is written in this text or in an import, and is saved with it"};
    if (!isScript(source)) {
        InputToSave saved{source, optionsInUse(source, std::nullopt, options)};
        saved.source.text = withMasks(source.text, givenCredentialsIn(source, options));
        if (maskedSource(saved.source).text != saved.source.text)
            saved.warnings << spelled;
        saved.options.data.replacements.removeIf([&](const QHash<QString, QString>::iterator& entry) {
            return !givenCredentialsIn({{}, entry.key(), {}, source.credentials}, options).isEmpty();
        });
        return saved;
    }
    const ScriptOutline outline = outlineOf(source, options);
    const MaskedScript masked = maskScript(source.text, outline, options.parameters, options.writtenParameters);
    InputToSave saved{source, optionsInUse(source, outline, options)};
    if (masked.text != source.text || masked.imports != outline.imports.texts)
        saved.warnings << spelled;
    ParameterValues credentials;
    for (const QString& name : saved.options.parameters.keys()) {
        if (masked.parameters[name] != options.parameters[name] || options.withheld.contains(name))
            credentials.insert(name, saved.options.parameters.take(name));
    }
    saved.options.withheld << credentials.keys();
    saved.options.withheld.removeDuplicates();
    saved.options.imports = withNamesInKeys(saved.options.imports, credentials);
    saved.options.data.replacements = withNamesInKeys(saved.options.data.replacements, credentials);
    saved.options.data.keptSideFiles = withNamesInKeys(sideFilesReadBy(source, options), credentials);
    return saved;
}

Result<void> checkCredentialsGiven(const Plan& plan, const InspectOptions& options) {
    QStringList names = stillWithheld(options);
    const QString text = names.isEmpty() ? QString() : QString::fromUtf8(writePlanJson(plan));
    names.removeIf([&](const QString& name) { return !isSubstituted(name, text); });
    return askForFirst(names);
}

Result<void> checkCredentialsGiven(const InspectOptions& options) {
    return askForFirst(stillWithheld(options));
}

} // namespace pigscope
