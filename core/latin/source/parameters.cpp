#include "core/latin/source/parameters.h"

#include "core/base/wording.h"
#include "core/latin/source/scanner.h"
#include "core/latin/source/script_limits.h"

#include <QRegularExpression>

namespace pigscope {

Result<void> addParameter(ParameterValues& values, const QString& assignment, ParameterValues* written) {
    const QString name = assignment.section('=', 0, 0).trimmed();
    if (!assignment.contains('=') || latin::parameterLength(QString('$' + name)) != name.size() + 1)
        return failure({}, phrase("a parameter is NAME=VALUE, not %1", inQuotes(oneLine(assignment))));
    const QString value = assignment.section('=', 1).trimmed();
    // A command is never run, so it leaves the parameter without a value.
    if (value.startsWith('`'))
        return {};
    if (const std::optional<QString> fault = latin::typesetQuotesFault(name, value))
        return failure({}, *fault);
    const QString bare = latin::unquoted(value);
    values[name] = latin::substitute(bare, [&](const QString& other) {
        return values.contains(other) ? std::optional(values.value(other)) : std::nullopt;
    });
    if (written && values[name] != bare)
        written->insert(name, bare);
    else if (written)
        written->remove(name);
    qsizetype total = 0;
    for (const QString& each : std::as_const(values))
        total += each.size();
    if (total > latin::maxScriptCharacters)
        return failure(
            {}, phrase("the parameters are past the limit of %1 characters", latin::maxScriptCharacters));
    return {};
}

Result<void> addParameterFile(ParameterValues& values, const SourceText& file, ParameterValues* written) {
    constexpr int mostLines = 10'000;
    static const QRegularExpression lineEnd("\r\n?|\n");
    static const QRegularExpression beforeComment(
        R"(^(?:[^'"#]++|'(?:[^'\\]|\\.)*+'|"[^"]*+"|(?<=\S)#|['"])*+)");
    int number = 0;
    for (const QString& line : file.text.split(lineEnd)) {
        if (++number > mostLines)
            return failure({file.name, number}, phrase("the file is past the limit of %1 lines", mostLines));
        const QString assignment = beforeComment.match(line).captured().trimmed();
        if (badByteIn(assignment, file.encoding) >= 0)
            return failure({file.name, number, static_cast<int>(badByteIn(line, file.encoding) + 1)},
                           badByteMessage(file.encoding));
        if (const Result<void> added =
                assignment.isEmpty() ? Result<void>() : addParameter(values, assignment, written);
            !added)
            return failure({file.name, number}, added.error().message);
    }
    return {};
}

QString whyWithheld(const QString& name) {
    return phrase("the parameter $%1 holds a credential, which a saved inspection does not keep; give it again "
                  "(on the command line, -p %1=VALUE)",
                  name);
}

namespace latin {

QString substitute(QStringView text, const ParameterLookup& lookUp) {
    QString result;
    for (qsizetype at = text.indexOf(u'$'); at >= 0 && result.size() <= maxScriptCharacters;
         at = text.indexOf(u'$')) {
        const bool escaped = at > 0 && text[at - 1] == u'\\' && !text.first(at).endsWith(u"\\\\");
        const qsizetype length = escaped ? 0 : parameterLength(text.sliced(at));
        const QStringView written = text.sliced(at, std::max<qsizetype>(length, 1));
        result += text.first(escaped ? at - 1 : at);
        const QStringView name = written.endsWith(u'}') ? written.sliced(2).chopped(1) : written.sliced(1);
        result += (length > 0 ? lookUp(name.toString()) : std::nullopt).value_or(written.toString());
        text = text.sliced(at + written.size());
    }
    return result += text;
}

QString unquoted(QStringView text) {
    const bool quoted =
        text.size() >= 2 && text.front() == text.back() && QStringView(u"'\"").contains(text[0]);
    return quoted
               ? text.sliced(1).chopped(1).toString().replace(QString('\\') + text[0], text.first(1).toString())
               : text.toString();
}

std::optional<QString> typesetQuotesFault(const QString& name, QStringView value) {
    // An opening quote alone counts too, as a semicolon or a comment sign between such quotes ends the value.
    static const QRegularExpression typeset(
        R"(\A(?:[‘’“”„‚«»‹›].*[‘’“”«»‹›'"]|['"].*[‘’“”]|[‘“„‚][^‘’“”]*+)\z)");
    if (!value.toString().contains(typeset))
        return std::nullopt;
    return phrase("the value of %1 is in typeset quotes, which are no quotes to Pig; write straight ones (')",
                  name);
}

} // namespace latin
} // namespace pigscope
