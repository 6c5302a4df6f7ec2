// Java's patterns look like those of QRegularExpression, and differ in what is malformed, in letter case, in
// line ends, in word boundaries and in classes. So no flag is handed on: each piece is spelled out.

#include "core/base/wording.h"
#include "core/functions/regex/character_set.h"
#include "core/functions/regex/syntaxes.h"

#include <QRegularExpression>

namespace pigscope::functions {
namespace {

[[noreturn]] void malformed(const QString& why) {
    throw PatternError{why};
}

struct Modes : LetterRules {
    bool dotMatchesAll = false;
    bool isMultiline = false;
    bool hasUnixLines = false;
    bool hasComments = false;

    void set(QChar flag, bool on) {
        switch (flag.unicode()) {
        case 'i': ignoresCase = on; break;
        case 'U': hasUnicodeClasses = hasUnicodeCase = on; break;
        case 'u': hasUnicodeCase = on; break;
        case 's': dotMatchesAll = on; break;
        case 'm': isMultiline = on; break;
        case 'd': hasUnixLines = on; break;
        default: hasComments = on;
        }
    }

    [[nodiscard]] QString dot() const {
        return dotMatchesAll ? "(?s:.)" : hasUnixLines ? R"([^\n])" : R"([^\n\r\x85\x{2028}\x{2029}])";
    }
    [[nodiscard]] QString lineEnd() const {
        return hasUnixLines ? R"(\n)" : R"((?:\r\n?|(?<!\r)\n|[\x85\x{2028}\x{2029}]))";
    }
    [[nodiscard]] QString caret() const {
        const char* afterLine = hasUnixLines ? R"((?<=\n))" : R"((?<=[\n\x85\x{2028}\x{2029}])|(?<=\r)(?!\n))";
        return isMultiline ? phrase(R"((?:(?!\z)(?:\A|%1)))", afterLine) : R"((?:\A))";
    }
    [[nodiscard]] QString textEnd() const { return phrase(R"((?=%1?\z))", lineEnd()); }
    [[nodiscard]] QString dollar() const { return isMultiline ? phrase(R"((?=%1|\z))", lineEnd()) : textEnd(); }
};

/// `\Qa.b\E` becomes `\x{61}\x{2e}\x{62}`.
QString withQuotesSpelledOut(const QString& pattern) {
    static const QRegularExpression escapes(R"(\\Q(.*?)(?:\\E|\z)|\\.)",
                                            QRegularExpression::DotMatchesEverythingOption);
    QString spelled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& escape : escapes.globalMatch(pattern)) {
        if (!escape.capturedView().startsWith(u"\\Q"))
            continue;
        spelled += pattern.sliced(done, escape.capturedStart() - done);
        for (const uint code : escape.captured(1).toUcs4())
            spelled += phrase("\\x{%1}", QString::number(code, 16));
        done = escape.capturedEnd();
    }
    return spelled + pattern.sliced(done);
}

class JavaTranslator {
public:
    explicit JavaTranslator(const QString& pattern) : m_pattern(withQuotesSpelledOut(pattern)) {}

    QString translate() {
        QString translated;
        while (skipComments(), m_at < m_pattern.size())
            translated += piece();
        if (!m_outerModes.isEmpty())
            malformed("a group is not closed");
        return translated;
    }

private:
    /// Moves past what the expression matches here, if it does.
    std::optional<QRegularExpressionMatch> take(const QRegularExpression& expected) {
        QRegularExpressionMatch found =
            expected.match(m_pattern, m_at, QRegularExpression::NormalMatch,
                           QRegularExpression::AnchorAtOffsetMatchOption |
                               QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!found.hasMatch())
            return std::nullopt;
        m_at = found.capturedEnd();
        return found;
    }

    [[nodiscard]] bool nextIs(QStringView text) const {
        return QStringView(m_pattern).sliced(m_at).startsWith(text);
    }

    bool accept(QStringView text) {
        const bool found = nextIs(text);
        m_at += found ? text.size() : 0;
        return found;
    }

    char32_t codePoint() {
        if (m_at == m_pattern.size())
            malformed("it ends too early");
        const QChar unit = m_pattern.at(m_at++);
        return unit.isHighSurrogate() ? QChar::surrogateToUcs4(unit, m_pattern.at(m_at++))
                                      : char32_t{unit.unicode()};
    }

    void skipComments() {
        static const QRegularExpression comments(R"((?:\s|#[^\r\n]*)++)");
        if (m_modes.hasComments)
            take(comments);
    }

    QString piece() {
        static const QRegularExpression repeat(R"((?:[?*+]|\{(\d+)(?:,(\d*))?\})[?+]?)");
        const bool canRepeat = std::exchange(m_canRepeat, true);
        if (const auto found = take(repeat)) {
            if (!canRepeat && found->capturedLength(1) == 0)
                malformed(phrase("%1 has nothing to repeat", inQuotes(found->captured().first(1))));
            if (found->capturedLength(2) > 0 && found->captured(2).toDouble() < found->captured(1).toDouble())
                malformed("a repeat's bounds are in the wrong order");
            m_canRepeat = false;
            return canRepeat ? found->captured() : QString();
        }
        switch (const char32_t code = codePoint()) {
        case '(': return openGroup();
        case ')': return closeGroup();
        case '|': return m_canRepeat = false, "|";
        case '[': return characterClass(0).pattern();
        case '.': return m_modes.dot();
        case '^': return m_modes.caret();
        case '$': return m_modes.dollar();
        case '\\': return escape();
        case '{': malformed("a { begins no repeat");
        default: return literal(code);
        }
    }

    [[nodiscard]] QString literal(char32_t code) const {
        CharacterSet set;
        set.addRange(code, code, m_modes);
        return set.pattern();
    }

    QString openGroup() {
        static const QRegularExpression special(R"(\?(?:<?[=!]|>))");
        static const QRegularExpression named(R"(\?<([a-zA-Z][a-zA-Z\d]*)>)");
        static const QRegularExpression flags(R"(\?([idmsuxU]*)(?:-([idmsuxU]*))?([:)]))");
        m_canRepeat = false;
        m_outerModes << m_modes;
        if (const auto found = take(special))
            return '(' + found->captured();
        if (const auto found = take(flags)) {
            for (const int group : {1, 2}) {
                for (const QChar flag : found->capturedView(group))
                    m_modes.set(flag, group == 1);
            }
            if (found->captured(3) == ":")
                return "(?:";
            m_outerModes.removeLast();
            return {};
        }
        const auto name = take(named);
        if (name ? m_groupNames.contains(name->captured(1)) : nextIs(u"?"))
            malformed(name ? "two groups have one name" : "Java has no such kind of group");
        m_groupNames << (name ? name->captured(1) : QString());
        return name ? '(' + name->captured() : "(";
    }

    QString closeGroup() {
        if (m_outerModes.isEmpty())
            malformed("a ) closes no group");
        m_modes = m_outerModes.takeLast();
        return ")";
    }

    QString escape() {
        // Accented letters count as letters here, though not for `\w`.
        const QString letter = R"([\p{L}\p{Nd}\p{Mn}_])";
        if (const std::optional<CharacterSet> set = escapedSet())
            return set->pattern();
        if (const std::optional<qsizetype> group = referredGroup())
            return phrase(m_modes.ignoresCase ? "(?i:\\g{%1})" : "\\g{%1}", *group);
        if (nextIs(u"b{g}") || nextIs(u"N{"))
            throw PatternError{"it has an escape that only Java knows", false};
        if (accept(u"b"))
            return phrase("(?:(?<=%1)(?!%1)|(?<!%1)(?=%1))", letter);
        if (accept(u"B"))
            return phrase("(?:(?<=%1)(?=%1)|(?<!%1)(?!%1))", letter);
        if (accept(u"Z"))
            return m_modes.textEnd();
        for (const QStringView same : {u"A", u"G", u"R", u"X", u"z"}) {
            if (accept(same))
                return phrase("(?:\\%1)", same.toString());
        }
        return literal(escapedCharacter());
    }

    /// `\1` or `\k<name>`. A further digit counts only if there is such a group already.
    std::optional<qsizetype> referredGroup() {
        static const QRegularExpression reference(R"(([1-9])|k<(\w+)>)");
        const auto found = take(reference);
        if (!found)
            return std::nullopt;
        qsizetype group = found->capturedLength(1) > 0 ? found->captured(1).toInt()
                                                       : m_groupNames.indexOf(found->captured(2)) + 1;
        if (group == 0)
            malformed(phrase("no group is named %1", inQuotes(found->captured(2))));
        while (found->capturedLength(1) > 0 && m_at < m_pattern.size() && m_pattern.at(m_at).isDigit() &&
               group * 10 + m_pattern.at(m_at).digitValue() <= m_groupNames.size())
            group = group * 10 + m_pattern.at(m_at++).digitValue();
        return group;
    }

    std::optional<CharacterSet> escapedSet() {
        static const QRegularExpression property(R"(([pP])(?|\{([^}]*)\}|(.)))");
        if (const auto found = take(property)) {
            const CharacterSet set = CharacterSet::ofProperty(found->captured(2), m_modes);
            return found->captured(1) == "P" ? set.complement() : set;
        }
        const qsizetype start = m_at;
        std::optional<CharacterSet> set = CharacterSet::ofEscape(codePoint(), m_modes);
        m_at = set ? m_at : start;
        return set;
    }

    char32_t escapedCharacter() {
        static const QRegularExpression pair(
            R"(u([dD][89abAB][[:xdigit:]]{2})\\u([dD][c-fC-F][[:xdigit:]]{2}))");
        static const QRegularExpression hexadecimal(
            R"((?|u([[:xdigit:]]{4})|x([[:xdigit:]]{2})|x\{0*((?:10|[[:xdigit:]])?[[:xdigit:]]{1,4})\}))");
        static const QRegularExpression octal("0([0-3][0-7]{2}|[0-7]{1,2})");
        if (const auto found = take(pair))
            return QChar::surrogateToUcs4(found->captured(1).toUShort(nullptr, 16),
                                          found->captured(2).toUShort(nullptr, 16));
        if (const auto found = take(hexadecimal))
            return found->captured(1).toUInt(nullptr, 16);
        if (const auto found = take(octal))
            return found->captured(1).toUInt(nullptr, 8);
        if (accept(u"c"))
            return codePoint() ^ 64;
        const char32_t code = codePoint();
        if (const size_t known = std::u32string_view(U"aefnrt").find(code); known != std::u32string_view::npos)
            return U"\a\x1b\f\n\r\t"[known];
        if (code < 0x80 && QChar::isLetterOrNumber(code))
            malformed(phrase("Java has no escape \\%1 here", QString(QChar(code))));
        return code;
    }

    /// After its `[`. A `]` that comes first is a member.
    CharacterSet characterClass(int depth) {
        constexpr int deepest = 50;
        if (depth > deepest)
            throw PatternError{"its classes nest too deeply", false};
        const bool isNegated = accept(u"^");
        CharacterSet common;
        CharacterSet operand;
        while (skipComments(), (common.isEmpty() && operand.isEmpty()) || !accept(u"]")) {
            if (m_at == m_pattern.size())
                malformed("a character class is not closed");
            if (accept(u"&&"))
                common = common.intersection(std::exchange(operand, {}));
            else if (accept(u"["))
                operand.add(characterClass(depth + 1));
            else
                addMember(operand);
        }
        common = common.intersection(operand);
        return isNegated ? common.complement() : common;
    }

    void addMember(CharacterSet& set) {
        const bool isEscaped = accept(u"\\");
        if (const std::optional<CharacterSet> named = isEscaped ? escapedSet() : std::nullopt)
            return set.add(*named);
        const char32_t first = isEscaped ? escapedCharacter() : codePoint();
        char32_t last = first;
        if (!nextIs(u"-]") && !nextIs(u"-[") && accept(u"-"))
            last = accept(u"\\") ? escapedCharacter() : codePoint();
        if (last < first)
            malformed("a range of characters is in the wrong order");
        set.addRange(first, last, m_modes);
    }

    QString m_pattern;
    qsizetype m_at = 0;
    bool m_canRepeat = false;
    Modes m_modes;
    /// For each open group, those from before it.
    QList<Modes> m_outerModes;
    /// One for each capturing group so far, empty if it has no name.
    QStringList m_groupNames;
};

} // namespace

Translation translateJavaRegex(const QString& pattern) {
    try {
        return JavaTranslator(pattern).translate();
    } catch (const PatternError& error) {
        return tl::make_unexpected(error);
    }
}

} // namespace pigscope::functions
