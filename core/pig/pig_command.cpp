#include "core/pig/pig_command.h"

#include "core/base/wording.h"
#include "core/inspect/sharing.h"
#include "core/passes/logical/pig_rules.h"
#include "core/passes/pipeline.h"

#include <QRegularExpression>

#include <array>

namespace pigscope {
namespace {

constexpr std::array allPigModes = {PigMode::Local, PigMode::TezLocal, PigMode::MapReduce, PigMode::Tez};

/// The property and value that turn a pass off. Pig has none for the other passes.
std::optional<std::pair<QString, QString>> switchOf(const Pass& pass) {
    static const QHash<QString, std::pair<QString, QString>> switches = {
        {"combiner", {"pig.exec.nocombiner", "true"}},
        {"secondary-key", {"pig.exec.nosecondarykey", "true"}},
        {"multi-query", {"opt.multiquery", "false"}},
        {"accumulator", {"opt.accumulator", "false"}},
        {"union-elimination", {"pig.tez.opt.union", "false"}},
    };
    const auto found = switches.find(pass.info().id);
    return found == switches.end() ? std::nullopt : std::optional(*found);
}

bool pigRuns(const Pass& pass, Engine engine) {
    return pass.info().on(engine) == Availability::Default;
}

bool isAskedFor(const Pass& pass, const PassOptions& options, Engine engine) {
    return !options.switchedOff.contains(&pass) &&
           (options.switchedOn.contains(&pass) ||
            (options.passes ? options.passes->contains(&pass) : pigRuns(pass, engine)));
}

QStringList passesNotInPig(const PassOptions& options, Engine engine) {
    QStringList notes;
    for (const Pass* pass : stagePasses()) {
        const bool asked = isAskedFor(*pass, options, engine);
        if (pigRuns(*pass, engine) && !asked && !switchOf(*pass))
            notes << phrase("Pig has no switch for %1: it always runs.", pass->info().id);
        else if (asked && pass->info().on(engine) == Availability::OnRequest)
            notes << phrase("Pig does not run %1 on %2.", pass->info().id, engine);
    }
    return notes;
}

QStringList streamingNotInPig(const PassOptions& options, Engine engine) {
    if (!pigRuns(joinStreaming(), engine) || !isAskedFor(joinStreaming(), options, engine))
        return {};
    QStringList notes;
    if (options.stream != StreamChoice() && options.stream.kind != StreamChoice::Kind::Last)
        notes << "Pig always streams the last input of a join. To stream another, name it last in the JOIN.";
    for (const auto& [join, input] : options.streamedInputs.asKeyValueRange())
        notes << phrase("To stream %1 in %2, name it last in that JOIN.", input, join);
    return notes;
}

QString quotedForShell(QString word) {
    static const QRegularExpression plain(R"(\A[\w@%+=:,./-]+\z)");
    return word.contains(plain) ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

} // namespace

QString toText(PigMode mode) {
    return std::array{"local", "tez_local", "mapreduce", "tez"}.at(static_cast<size_t>(mode));
}

Result<PigMode> pigModeNamed(const QString& name) {
    const auto* const found = std::ranges::find(allPigModes, name, [](PigMode mode) { return toText(mode); });
    if (found == allPigModes.end())
        return failure({},
                       phrase("Pig's mode is %1, not %2", listed(toTexts(allPigModes), "or"), inQuotes(name)));
    return *found;
}

Engine engineOf(PigMode mode) {
    return mode == PigMode::Tez || mode == PigMode::TezLocal ? Engine::Tez : Engine::MapReduce;
}

PigMode localModeOf(Engine engine) {
    return engine == Engine::Tez ? PigMode::TezLocal : PigMode::Local;
}

QMap<QString, QString> pigProperties(const PassOptions& options, Engine engine) {
    QMap<QString, QString> properties = options.properties;
    for (const Pass* pass : stagePasses()) {
        const std::optional<std::pair<QString, QString>> off = switchOf(*pass);
        if (off && pigRuns(*pass, engine) && !isAskedFor(*pass, options, engine))
            properties[off->first] = off->second;
    }
    return properties;
}

QStringList pigRuleArguments(const PassOptions& options) {
    PassOptions passes{.switchedOff = options.switchedOff};
    QStringList names;
    for (const QString& name : namesSwitchedOff(options)) {
        if (findPass(name))
            passes.rulesOff << name;
        else if (options.rulesOff.contains(name))
            names << name;
    }
    names << toTexts(rulesSwitchedOff(passes));
    names.removeDuplicates();
    QStringList arguments;
    for (const QString& name : std::as_const(names))
        arguments << "-t" << name;
    return arguments;
}

// Pig decodes \uXXXX before it looks for the closing quote, so a value's own backslashes are written that way,
// and cannot begin such an escape. In quotes a backtick runs nothing.
Result<QString> pigParameter(const QString& name, const QString& value) {
    static const QRegularExpression identifier(R"(\A_*[A-Za-z]\w*\z)");
    static const QRegularExpression plain(R"(\A[A-Za-z0-9/][\w./:-]*\z)");
    if (!name.contains(identifier))
        return failure({}, phrase("Pig does not take %1 as the name of a parameter", inQuotes(oneLine(name))));
    if (value.endsWith('\\'))
        return failure(
            {}, phrase("Pig cannot be given a value that ends in a backslash, as that of %1 does", name));
    if (value.contains(plain))
        return name + '=' + value;
    QString quoted;
    for (const QChar sign : value) {
        if (sign == '"' || sign == '$')
            quoted += QString('\\') + sign;
        else if (sign == '\\' || sign < ' ' || sign > '~')
            quoted += "\\u" + QString::number(sign.unicode(), 16).rightJustified(4, '0');
        else
            quoted += sign;
    }
    return phrase("%1=\"%2\"", name, quoted);
}

QString PigCommand::shellLine() const {
    QString line = "pig";
    for (const QString& argument : arguments)
        line += ' ' + quotedForShell(argument);
    return line;
}

Result<PigCommand> pigCommand(const QString& scriptPath, const InspectOptions& options, const Properties& set) {
    const Engine engine = options.engine.value_or(Engine::MapReduce);
    const PassOptions& passes = options.passes;
    if (const Result<void> given = checkCredentialsGiven(options); !given)
        return tl::make_unexpected(given.error());
    PigCommand command;
    // Pig takes properties only before its other options.
    const QMap<QString, QString> properties = pigProperties(passes, engine);
    for (const auto& [name, value] : properties.asKeyValueRange())
        command.arguments << phrase("-D%1=%2", name, value);
    command.arguments << "-x" << toText(engine == Engine::Tez ? PigMode::Tez : PigMode::MapReduce)
                      << pigRuleArguments(passes);
    for (const auto& [name, value] : options.parameters.asKeyValueRange()) {
        const Result<QString> parameter = pigParameter(name, value);
        if (!parameter)
            return tl::make_unexpected(parameter.error());
        command.arguments << "-p" << *parameter;
    }
    command.arguments << "-f" << (scriptPath.startsWith('-') ? "./" + scriptPath : scriptPath);

    command.notInPig = passesNotInPig(passes, engine) + streamingNotInPig(passes, engine);
    for (const auto& [name, value] : properties.asKeyValueRange()) {
        if (set.value(name, value) != value)
            command.notInPig << phrase("The script sets %1, and in Pig that wins over -D. Change the SET.",
                                       name);
    }
    for (const Criterion* criterion : passes.forced)
        command.notInPig << phrase("Pig cannot be forced past %1.", criterion->id);
    if (!passes.facts.isEmpty())
        command.notInPig << "Pig takes its facts from the script, not from what was supplied here.";
    return command;
}

} // namespace pigscope
