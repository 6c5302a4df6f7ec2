#pragma once

#include "core/latin/source/parameters.h"
#include "core/latin/source/sources.h"

#include <QHash>

namespace pigscope::latin {

/// Text in which parameters were replaced.
struct Substituted {
    QString text;
    /// The parameters that had no value, and stayed as they were written.
    QStringList missing;
    /// Set when it holds a macro's argument: the call whose aliases that sees.
    std::optional<int> scope;
};

/// The arguments of one macro call, by the names of its parameters.
using MacroArguments = QHash<QString, Substituted>;

/// The parameters in force, as a script's lines set them one after another.
class ParameterTable {
public:
    ParameterTable(const Sources& sources, const ParameterValues& given) : m_sources(sources), m_given(given) {}

    /// Carries out a `%default` or a `%declare`.
    void define(const QString& name, QStringView value, ScriptParameter::Origin origin, const Place& place,
                const MacroArguments& arguments);
    Substituted expand(QStringView text, const Place& place, const MacroArguments& arguments);

    /// Says that the parameter has no value, and how to give it one.
    [[nodiscard]] QString whyMissing(const QString& name) const;
    [[nodiscard]] const QList<ScriptParameter>& mentioned() const { return m_parameters; }

private:
    ScriptParameter& mention(const QString& name, const Place& place);

    const Sources& m_sources;
    const ParameterValues& m_given;
    QList<ScriptParameter> m_parameters;
    QHash<QString, qsizetype> m_positions;
    /// For a parameter whose value uses some that have none, those.
    QHash<QString, QStringList> m_lacks;
    qsizetype m_expandedCharacters = 0;
};

} // namespace pigscope::latin
