#pragma once

#include "core/latin/source/parameters.h"
#include "core/latin/source/sources.h"

#include <QHash>
#include <QSet>

namespace pigscope::latin {

/// Text in which parameters were replaced.
struct Substituted {
    QString text;
    /// The parameters that had no value, and stayed as they were written.
    QStringList missing;
};

/// The arguments of one macro call, by the names of its parameters.
using MacroArguments = QHash<QString, Substituted>;

/// The parameters in force, as a script's lines set them one after another.
class ParameterTable {
public:
    /// A parameter that is `withheld` and not given has no value, whatever its `%default` says.
    ParameterTable(const Sources& sources, const ParameterValues& given, const QStringList& withheld)
        : m_sources(sources), m_given(given), m_withheld(withheld) {}

    /// Whether a `%default` or a `%declare` of this would change anything.
    [[nodiscard]] bool takes(const QString& name, QStringView value, ScriptParameter::Origin origin) const;

    /// Carries out a `%default` or a `%declare`. One in a macro's body adds to that call's arguments.
    void define(const QString& name, QStringView value, ScriptParameter::Origin origin, const Place& place,
                MacroArguments& arguments);
    Substituted expand(QStringView text, const Place& place, const MacroArguments& arguments);

    /// Says that the parameter has no value, and how to give it one.
    [[nodiscard]] QString whyMissing(const QString& name) const;
    [[nodiscard]] const QList<ScriptParameter>& mentioned() const { return m_parameters; }

    /// The given and the withheld parameters whose values the script has asked for.
    [[nodiscard]] const QSet<QString>& needed() const { return m_needed; }

private:
    ScriptParameter& mention(const QString& name, const Place& place);

    const Sources& m_sources;
    const ParameterValues& m_given;
    const QStringList& m_withheld;
    QSet<QString> m_needed;
    QList<ScriptParameter> m_parameters;
    QHash<QString, qsizetype> m_positions;
    /// For a parameter whose value uses some that have none, those.
    QHash<QString, QStringList> m_lacks;
    /// Where each parameter was first used while it had no value.
    QHash<QString, Place> m_earlyUses;
    qsizetype m_expandedCharacters = 0;
};

} // namespace pigscope::latin
