#pragma once

#include "core/values/memory/buffer.h"

#include <QRegularExpression>

#include <optional>
#include <string>

namespace pigscope::functions {

/// The regular expression of one operator, as Pig reads it. It is compiled again only when the pattern changes.
class JavaRegex {
public:
    enum class Use {
        Search,
        WholeText,
        /// MATCHES with a constant. Pig gives a simple pattern to an automaton, which has its own syntax.
        ConstantMatches,
    };

    /// False if Java rejects the pattern. Throws a ValueFault if only Java could run it.
    bool compile(values::Bytes pattern, Use use = Use::Search);
    /// After `compile` has given false: "the pattern “(”: a group is not closed".
    [[nodiscard]] const QString& malformation() const { return m_malformation; }

    [[nodiscard]] QRegularExpressionMatch match(const QString& subject) const;
    [[nodiscard]] QList<QRegularExpressionMatch> matchAll(const QString& subject) const;

private:
    [[nodiscard]] QRegularExpressionMatch matchFrom(const QString& subject, qsizetype offset) const;

    std::optional<std::string> m_pattern;
    Use m_use = Use::Search;
    bool m_isAutomaton = false;
    QString m_malformation;
    QRegularExpression m_compiled;
};

} // namespace pigscope::functions
