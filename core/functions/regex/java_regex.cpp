#include "core/functions/regex/java_regex.h"

#include "core/base/wording.h"
#include "core/functions/regex/syntaxes.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

namespace pigscope::functions {
namespace {

QString quotedPattern(values::Bytes pattern) {
    return "the pattern " + inQuotes(oneLine(values::toQString(pattern)));
}

} // namespace

QString codePointPattern(char32_t code) {
    const bool isPlain = code < 0x80 && QChar::isLetterOrNumber(code);
    return isPlain ? QString(QChar(code)) : phrase("\\x{%1}", QString::number(code, 16));
}

bool JavaRegex::compile(values::Bytes pattern, Use use) {
    if (m_pattern == pattern && m_use == use)
        return m_malformation.isEmpty();
    const auto refuse = [&](const QString& why) {
        values::cannotCompute(phrase("%1 is refused: %2", quotedPattern(pattern), why));
    };
    const QString source = values::toQString(pattern);
    const std::optional<QString> automaton =
        use == Use::ConstantMatches ? translateAutomaton(source) : std::nullopt;
    const Translation translated = automaton ? Translation(*automaton) : translateJavaRegex(source);
    m_pattern.reset();
    m_malformation.clear();
    if (translated) {
        m_compiled.setPattern(use == Use::Search ? *translated
                                                 : QRegularExpression::anchoredPattern(*translated));
        if (!m_compiled.isValid())
            refuse(m_compiled.errorString());
    } else if (translated.error().isMalformed) {
        m_malformation = phrase("%1: %2", quotedPattern(pattern), translated.error().why);
    } else {
        refuse(translated.error().why);
    }
    m_pattern = pattern;
    m_use = use;
    m_isAutomaton = automaton.has_value();
    return translated.has_value();
}

QRegularExpressionMatch JavaRegex::matchFrom(const QString& subject, qsizetype offset) const {
    // A chararray is valid, and checking it again for each match would take quadratic time.
    QRegularExpressionMatch found = m_compiled.match(subject, offset, QRegularExpression::NormalMatch,
                                                     QRegularExpression::DontCheckSubjectStringMatchOption);
    if (!found.isValid())
        values::cannotCompute(
            phrase("matching %1 takes too many steps", quotedPattern(m_pattern.value_or(""))));
    return found;
}

QRegularExpressionMatch JavaRegex::match(const QString& subject) const {
    return matchFrom(m_isAutomaton ? unitsAsCodePoints(subject) : subject, 0);
}

QList<QRegularExpressionMatch> JavaRegex::matchAll(const QString& subject) const {
    QList<QRegularExpressionMatch> matches;
    for (qsizetype offset = 0; offset <= subject.size();) {
        const QRegularExpressionMatch found = matchFrom(subject, offset);
        if (!found.hasMatch())
            break;
        matches << found;
        offset = found.capturedEnd();
        // After an empty match Java moves on, where Qt would look for a longer one at the same place.
        if (found.capturedLength() == 0)
            offset += offset < subject.size() && subject[offset].isHighSurrogate() ? 2 : 1;
    }
    return matches;
}

} // namespace pigscope::functions
