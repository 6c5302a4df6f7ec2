// The automaton knows alternatives, groups, repeats, plain classes and "quoted text". A backslash only quotes,
// so `\t` is a t, and a dot matches a line end.

#include "core/base/wording.h"
#include "core/functions/regex/syntaxes.h"

#include <QRegularExpression>

namespace pigscope::functions {
namespace {

char32_t codePointOfUnit(QChar unit) {
    constexpr char32_t privatePlane = 0xf0000;
    return unit.isSurrogate() ? privatePlane + unit.unicode() : char32_t{unit.unicode()};
}

/// Anchors, lazy and possessive repeats, special groups, nested classes and most escapes.
bool needsJava(const QString& pattern) {
    static const QRegularExpression escapes(R"(\\(.))", QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression marks(R"(&&|[?*+}][?+]|[$^]|\(\?|\[[^\]]*\[.*\])",
                                          QRegularExpression::DotMatchesEverythingOption);
    for (const QRegularExpressionMatch& escape : escapes.globalMatch(pattern)) {
        if (QStringView(u"0123456789aAbBcdDeGpPQsSuwWxzZ").contains(escape.capturedView(1)))
            return true;
    }
    return QString(pattern).replace(escapes, "_").contains(marks);
}

class AutomatonTranslator {
public:
    explicit AutomatonTranslator(QStringView pattern) : m_rest(pattern) {}

    std::optional<QString> translate() {
        const QString pattern = m_rest.isEmpty() ? QString() : alternatives(0);
        return m_failed || !m_rest.isEmpty() ? std::nullopt : std::optional(pattern);
    }

private:
    static constexpr int deepest = 100;
    static constexpr const char* nothing = "(?!)";

    [[nodiscard]] bool nextIsOneOf(QStringView marks) const {
        return !m_rest.isEmpty() && marks.contains(m_rest.front());
    }
    [[nodiscard]] bool goesOn() const { return !m_failed && !m_rest.isEmpty(); }

    bool accept(char16_t mark) {
        const bool found = m_rest.startsWith(mark);
        m_rest = m_rest.sliced(found ? 1 : 0);
        return found;
    }

    void expect(char16_t mark) { m_failed = !accept(mark) || m_failed; }

    QChar unit() {
        m_failed = m_failed || m_rest.isEmpty();
        return m_failed ? QChar() : std::exchange(m_rest, m_rest.sliced(1)).front();
    }

    /// Where one is due, even a mark such as `*` is a character.
    char32_t character() {
        accept(u'\\');
        return codePointOfUnit(unit());
    }

    QString digits() {
        QString number;
        while (goesOn() && nextIsOneOf(u"0123456789"))
            number += unit();
        return number;
    }

    QString alternatives(int depth) {
        m_failed = m_failed || depth > deepest;
        QString pattern = m_failed ? QString() : repeated(depth);
        while (goesOn() && !nextIsOneOf(u")")) {
            pattern += accept(u'|') ? "|" : "";
            pattern += repeated(depth);
        }
        return pattern;
    }

    QString repeated(int depth) {
        QString pattern = atom(depth);
        for (bool isFirst = true; goesOn() && nextIsOneOf(u"?*+{"); isFirst = false) {
            pattern = isFirst ? pattern : "(?:" + pattern + ')';
            if (!accept(u'{')) {
                pattern += unit();
                continue;
            }
            const QString least = digits();
            const QString most = accept(u',') ? digits() : least;
            m_failed = m_failed || least.isEmpty();
            expect(u'}');
            pattern = !most.isEmpty() && most.toInt() < least.toInt()
                          ? nothing
                          : phrase("%1{%2,%3}", pattern, least, most);
        }
        return pattern;
    }

    QString atom(int depth) {
        if (accept(u'.'))
            return "(?s:.)";
        if (accept(u'['))
            return characterClass();
        QString inner;
        if (accept(u'"')) {
            while (goesOn() && !nextIsOneOf(u"\""))
                inner += codePointPattern(codePointOfUnit(unit()));
            expect(u'"');
        } else if (accept(u'(')) {
            inner = nextIsOneOf(u")") ? QString() : alternatives(depth + 1);
            expect(u')');
        } else {
            return codePointPattern(character());
        }
        return "(?:" + inner + ')';
    }

    QString characterClass() {
        QString members;
        for (bool isFirst = true; goesOn() && (isFirst || !nextIsOneOf(u"]")); isFirst = false) {
            const char32_t first = character();
            if (!accept(u'-'))
                members += codePointPattern(first);
            else if (nextIsOneOf(u"]"))
                members += codePointPattern(first) + "\\-";
            else if (const char32_t last = character(); first <= last)
                members += codePointPattern(first) + '-' + codePointPattern(last);
        }
        expect(u']');
        return members.isEmpty() ? nothing : '[' + members + ']';
    }

    QStringView m_rest;
    bool m_failed = false;
};

} // namespace

std::optional<QString> translateAutomaton(const QString& pattern) {
    return needsJava(pattern) ? std::nullopt : AutomatonTranslator(pattern).translate();
}

QString unitsAsCodePoints(const QString& text) {
    if (std::ranges::none_of(text, [](QChar unit) { return unit.isSurrogate(); }))
        return text;
    QString spread;
    for (const QChar unit : text)
        spread += QStringView(QChar::fromUcs4(codePointOfUnit(unit)));
    return spread;
}

} // namespace pigscope::functions
