#include "core/functions/regex/character_set.h"

#include "core/base/wording.h"
#include "core/functions/regex/syntaxes.h"

#include <QHash>
#include <QRegularExpression>

namespace pigscope::functions {
namespace {

QString rangeMembers(char32_t first, char32_t last) {
    if (first > last)
        return {};
    return first == last ? codePointPattern(first) : codePointPattern(first) + '-' + codePointPattern(last);
}

/// The ASCII letters of the range in their other case.
QString otherCaseMembers(char32_t first, char32_t last) {
    constexpr char32_t shift = U'a' - U'A';
    const char32_t lastSmall = std::min(last, U'z');
    return rangeMembers(std::max(first, U'A') + shift, std::min(last, U'Z') + shift) +
           (lastSmall < U'a' ? QString() : rangeMembers(std::max(first, U'a') - shift, lastSmall - shift));
}

const QHash<QString, QString>& namedProperties() {
    static const QHash<QString, QString> members = {
        {"javaLowerCase", R"(\p{Ll})"},
        {"javaUpperCase", R"(\p{Lu})"},
        {"javaLetter", R"(\p{L})"},
        {"javaDigit", R"(\p{Nd})"},
        {"javaLetterOrDigit", R"(\p{L}\p{Nd})"},
        {"javaSpaceChar", R"(\p{Z})"},
        {"javaWhitespace",
         R"(\t-\r\x1c-\x20\x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000})"},
        {"IsLetter", R"(\p{L})"},
        {"IsDigit", R"(\p{Nd})"},
        {"IsPunctuation", R"(\p{P})"},
        {"IsControl", R"(\p{Cc})"},
        {"LC", R"(\p{L&})"},
        {"InBasicLatin", R"(\x00-\x7f)"},
        {"InCombiningDiacriticalMarks", R"(\x{300}-\x{36f})"},
    };
    return members;
}

} // namespace

CharacterSet CharacterSet::ofMembers(const QString& members) {
    CharacterSet set;
    set.m_members = members;
    return set;
}

std::optional<CharacterSet> CharacterSet::ofEscape(char32_t letter, const LetterRules& rules) {
    static const QHash<char32_t, QString> inUnicode = {
        {U'd', R"(\p{Nd})"},
        {U's', R"(\p{Z}\t-\r\x85)"},
        {U'w', R"(\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc}\x{200c}\x{200d})"}};
    if (std::u32string_view(U"dDwWsShHvV").find(letter) == std::u32string_view::npos)
        return std::nullopt;
    if (!rules.hasUnicodeClasses || !inUnicode.contains(QChar::toLower(letter)))
        return ofMembers(QString('\\') + QChar(letter));
    const CharacterSet set = ofMembers(inUnicode[QChar::toLower(letter)]);
    return QChar::isUpper(letter) ? set.complement() : set;
}

CharacterSet CharacterSet::ofProperty(const QString& name, const LetterRules& rules) {
    static const QStringList posix =
        QString("Alnum Alpha ASCII Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit").split(' ');
    static const QRegularExpression categoryOrScript(
        R"(^(?|(?:Is|gc=|general_category=)?([CLMNPSZ][a-z]?)|(?:Is|sc=|script=)(\w+))$)");
    static const QRegularExpression onlyInJava(R"(^(In|java|blk=|block=|L[D1]$|all$))");
    if (posix.contains(name) && !rules.hasUnicodeClasses) {
        const bool isOfCase = rules.ignoresCase && (name == "Lower" || name == "Upper");
        return ofMembers(phrase("[:%1:]", isOfCase ? "alpha" : name.toLower()));
    }
    if (namedProperties().contains(name))
        return ofMembers(namedProperties()[name]);
    if (const QString known = categoryOrScript.match(name).captured(1); !known.isEmpty()) {
        const bool isOfCase = rules.ignoresCase && (known == "Ll" || known == "Lu" || known == "Lt");
        return ofMembers(phrase("\\p{%1}", isOfCase ? "L&" : known));
    }
    if (posix.contains(name) || name.contains(onlyInJava))
        throw PatternError{phrase("it uses \\p{%1}, which only Java knows", name), false};
    throw PatternError{phrase("Java has no property %1", inQuotes(name))};
}

void CharacterSet::addRange(char32_t first, char32_t last, const LetterRules& rules) {
    // No chararray holds half of a surrogate pair.
    const QString members = rangeMembers(first, std::min<char32_t>(last, 0xd7ff)) +
                            rangeMembers(std::max<char32_t>(first, 0xe000), last);
    if (members.isEmpty())
        m_others << "(?:(?!)(?s:.))";
    else if (rules.ignoresCase && rules.hasUnicodeCase)
        m_others << phrase("(?i:[%1])", members);
    else
        m_members += rules.ignoresCase ? members + otherCaseMembers(first, last) : members;
}

void CharacterSet::add(const CharacterSet& other) {
    m_members += other.m_members;
    m_others << other.m_others;
}

CharacterSet CharacterSet::complement() const {
    CharacterSet set;
    set.m_others << (m_others.isEmpty() ? phrase("[^%1]", m_members) : phrase("(?:(?!%1)(?s:.))", pattern()));
    return set;
}

CharacterSet CharacterSet::intersection(const CharacterSet& other) const {
    if (isEmpty() || other.isEmpty())
        return isEmpty() ? other : *this;
    CharacterSet set;
    set.m_others << phrase("(?:(?=%1)%2)", pattern(), other.pattern());
    return set;
}

QString CharacterSet::pattern() const {
    const QStringList choices = m_members.isEmpty() ? m_others : QStringList{'[' + m_members + ']'} + m_others;
    return choices.size() == 1 ? choices.first() : "(?>" + choices.join('|') + ')';
}

} // namespace pigscope::functions
