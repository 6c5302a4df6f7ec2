#pragma once

#include <QString>

#include <optional>
#include <tl/expected.hpp>

/// The two syntaxes of Pig's patterns, translated to that of QRegularExpression.
namespace pigscope::functions {

struct PatternError {
    QString why;
    /// Whether Java rejects it too.
    bool isMalformed = true;
};

using Translation = tl::expected<QString, PatternError>;

Translation translateJavaRegex(const QString& pattern);

/// Nothing if Pig leaves the pattern to Java. The result is for a subject from `unitsAsCodePoints`.
std::optional<QString> translateAutomaton(const QString& pattern);
/// The automaton takes each half of a surrogate pair for a character, so each gets a private code point.
QString unitsAsCodePoints(const QString& text);

/// What stands for this character, inside brackets or outside.
QString codePointPattern(char32_t code);

} // namespace pigscope::functions
