#include "core/exec/functions/java_regex.h"

#include "core/base/wording.h"
#include "core/exec/expressions/context.h"
#include "core/values/value_text.h"

namespace pigscope::exec {
namespace {

/// `\p{Alpha}` and its like are POSIX classes; `\p{IsLatin}` is `\p{Latin}`.
Result<QString> translateProperty(bool negated, const QString& name, bool inClass) {
    static const QStringList posix = {"Alnum", "Alpha", "ASCII", "Blank", "Cntrl",  "Digit", "Graph",
                                      "Lower", "Print", "Punct", "Space", "XDigit", "Upper"};
    if (name.startsWith("java") || (name.startsWith("In") && name != "Inherited"))
        return failure({}, phrase("it uses \\p{%1}, which only Java knows", name));
    if (posix.contains(name)) {
        const QString members = phrase(negated ? "[:^%1:]" : "[:%1:]", name.toLower());
        return inClass ? members : '[' + members + ']';
    }
    return phrase(negated ? "\\P{%1}" : "\\p{%1}", name.startsWith("Is") ? name.sliced(2) : name);
}

Result<QString> translateEscape(const QRegularExpressionMatch& token, bool inClass) {
    if (token.capturedLength("unit") > 0)
        return phrase("\\x{%1}", token.captured("unit"));
    if (token.capturedLength("property") > 0)
        return translateProperty(token.captured()[1] == 'P', token.captured("property"), inClass);
    return token.captured();
}

} // namespace

Result<QString> translateJavaRegex(const QString& pattern) {
    static const QRegularExpression tokens(
        R"(\\Q.*?(?:\\E|$)|\\u(?<unit>[[:xdigit:]]{4})|\\[pP]\{(?<property>[^}]*)\}|\\.|&&|\[\^?\]?|.)",
        QRegularExpression::DotMatchesEverythingOption);
    QString translated;
    // Java lets a class hold classes, and means their union.
    int depth = 0;
    bool negatedClass = false;
    for (const QRegularExpressionMatch& token : tokens.globalMatch(pattern)) {
        const QString text = token.captured();
        if (depth > 0 && (text == "&&" || (text.startsWith('[') && (text.size() > 1 || negatedClass))))
            return failure({}, "it intersects or negates nested character classes, which only Java can");
        if (text.startsWith('[')) {
            negatedClass = depth == 0 ? text.contains('^') : negatedClass;
            translated += depth++ == 0 ? text : QString();
        } else if (text == "]" && depth > 0) {
            translated += --depth == 0 ? text : QString();
        } else if (const Result<QString> escape = translateEscape(token, depth > 0)) {
            translated += *escape;
        } else {
            return escape;
        }
    }
    return translated;
}

const QRegularExpression& JavaRegex::compiled(Bytes pattern) {
    if (m_pattern == pattern)
        return m_compiled;
    const auto refuse = [&](const QString& why) {
        abortAt(*m_op, phrase("the pattern %1 is refused: %2", inQuotes(oneLine(toQString(pattern))), why));
    };
    const Result<QString> translated = translateJavaRegex(toQString(pattern));
    if (!translated)
        refuse(translated.error().message);
    m_compiled.setPattern("(*ANYCRLF)" + (m_anchoring == Anchoring::WholeText
                                              ? QRegularExpression::anchoredPattern(*translated)
                                              : *translated));
    if (!m_compiled.isValid())
        refuse(m_compiled.errorString());
    m_pattern = pattern;
    return m_compiled;
}

void JavaRegex::checkConstant(const Operator& pattern) {
    if (const auto* constant = pattern.as<ops::Constant>())
        compiled(bytesOf(constant->text.toUtf8()));
}

QRegularExpressionMatch JavaRegex::match(Bytes pattern, const QString& subject) {
    QRegularExpressionMatch found = compiled(pattern).match(subject);
    if (!found.isValid())
        abortAt(*m_op, phrase("matching %1 takes too many processors", inQuotes(oneLine(toQString(pattern)))));
    return found;
}

QList<QRegularExpressionMatch> JavaRegex::matchAll(Bytes pattern, const QString& subject) {
    QList<QRegularExpressionMatch> matches;
    for (const QRegularExpressionMatch& found : compiled(pattern).globalMatch(subject))
        matches << found;
    return matches;
}

} // namespace pigscope::exec
