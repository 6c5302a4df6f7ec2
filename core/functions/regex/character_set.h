#pragma once

#include <QStringList>

#include <optional>

namespace pigscope::functions {

/// What Java's `(?i)`, `(?u)` and `(?U)` switch.
struct LetterRules {
    bool ignoresCase = false;
    /// Without it, only ASCII letters have a case.
    bool hasUnicodeCase = false;
    bool hasUnicodeClasses = false;
};

/// A character class of Java's, which may nest, intersect and negate others.
class CharacterSet {
public:
    /// `\d`, `\w`, `\s`, `\h`, `\v` and their capitals.
    static std::optional<CharacterSet> ofEscape(char32_t letter, const LetterRules& rules);
    /// `\p{name}`. Throws a PatternError if there is no such property, or none here.
    static CharacterSet ofProperty(const QString& name, const LetterRules& rules);

    void addRange(char32_t first, char32_t last, const LetterRules& rules);
    void add(const CharacterSet& other);
    [[nodiscard]] CharacterSet complement() const;
    /// An empty set is an operand that was left out, and changes nothing.
    [[nodiscard]] CharacterSet intersection(const CharacterSet& other) const;

    [[nodiscard]] bool isEmpty() const { return m_members.isEmpty() && m_others.isEmpty(); }
    /// It matches one character, and can take a repeat.
    [[nodiscard]] QString pattern() const;

private:
    static CharacterSet ofMembers(const QString& members);

    /// What can stand inside one pair of brackets.
    QString m_members;
    /// Patterns for the rest.
    QStringList m_others;
};

} // namespace pigscope::functions
