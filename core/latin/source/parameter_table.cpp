#include "core/latin/source/parameter_table.h"

#include "core/base/wording.h"
#include "core/latin/source/script_limits.h"

namespace pigscope::latin {

using Origin = ScriptParameter::Origin;

bool ParameterTable::takes(const QString& name, QStringView value, Origin origin) const {
    const Origin before =
        m_positions.contains(name) ? m_parameters[m_positions.value(name)].origin : Origin::Missing;
    const bool isTheUsers = (before == Origin::Given || before == Origin::Missing) &&
                            (m_given.contains(name) || m_withheld.contains(name));
    if (origin == Origin::Default)
        return !isTheUsers && before == Origin::Missing;
    return !isTheUsers || !value.startsWith(u'`');
}

void ParameterTable::define(const QString& name, QStringView value, Origin origin, const Place& place,
                            MacroArguments& arguments) {
    const bool isCommand = value.startsWith(u'`');
    if (place.expansion != 0 && !isCommand) {
        if (origin == Origin::Declared || (!arguments.contains(name) && takes(name, value, origin)))
            arguments.insert(name, expand(unquoted(value), place, arguments));
        return;
    }
    mention(name, place);
    if (!takes(name, value, origin))
        return;
    const Substituted expanded =
        isCommand ? Substituted{value.toString()} : expand(unquoted(value), place, arguments);
    if (const auto use = m_earlyUses.constFind(name); use != m_earlyUses.cend() && !isCommand) {
        refuse(*use, use->file == place.file
                         ? phrase("the parameter $%1 is used before line %2 gives it a value", name,
                                  m_sources.locate(place).line)
                         : phrase("the parameter $%1 has no value here: Pig puts in a file's parameters before "
                                  "it reads %2",
                                  name, inQuotes(m_sources.name(place.file))));
    }
    mention(name, place) = {name, isCommand ? Origin::Command : origin, expanded.text, m_sources.locate(place)};
    m_lacks[name] = expanded.missing;
}

Substituted ParameterTable::expand(QStringView text, const Place& place, const MacroArguments& arguments) {
    Substituted result;
    const auto lacks = [&](const QStringList& names) {
        constexpr qsizetype mostNamed = 10;
        for (const QString& name : names) {
            if (result.missing.size() < mostNamed && !result.missing.contains(name))
                result.missing << name;
        }
    };
    result.text = substitute(text, [&](const QString& name) -> std::optional<QString> {
        if (const auto argument = arguments.find(name); argument != arguments.end()) {
            lacks(argument->missing);
            return argument->text;
        }
        const ScriptParameter& parameter = mention(name, place);
        if (parameter.origin == Origin::Given ||
            (parameter.origin == Origin::Missing && m_withheld.contains(name)))
            m_needed << name;
        if (parameter.origin == Origin::Missing && !m_earlyUses.contains(name))
            m_earlyUses.insert(name, place);
        lacks(parameter.hasValue() ? m_lacks.value(name) : QStringList{name});
        return parameter.hasValue() ? std::optional(parameter.value) : std::nullopt;
    });
    m_expandedCharacters += result.text.size();
    if (m_expandedCharacters > maxScriptCharacters)
        refuse(place,
               phrase("parameters and macros expand past the limit of %1 characters", maxScriptCharacters));
    return result;
}

QString ParameterTable::whyMissing(const QString& name) const {
    if (m_withheld.contains(name))
        return whyWithheld(name);
    const bool isCommand = m_parameters[m_positions.value(name)].origin == Origin::Command;
    return phrase(isCommand ? "the parameter $%1 comes from a command, which Pigscope never runs; give it a "
                              "value (on the command line, -p %1=VALUE)"
                            : "the parameter $%1 has no value; give it one (on the command line, -p %1=VALUE)",
                  name);
}

ScriptParameter& ParameterTable::mention(const QString& name, const Place& place) {
    if (!m_positions.contains(name)) {
        m_positions.insert(name, m_parameters.size());
        m_parameters << ScriptParameter{name, m_given.contains(name) ? Origin::Given : Origin::Missing,
                                        m_given.value(name), m_sources.locate(place)};
    }
    return m_parameters[m_positions.value(name)];
}

} // namespace pigscope::latin
