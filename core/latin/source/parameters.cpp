#include "core/latin/source/parameters.h"

#include "core/base/wording.h"
#include "core/latin/source/scanner.h"
#include "core/latin/source/script_limits.h"

#include <QRegularExpression>

namespace pigscope {

namespace {

Result<void> setParameter(ParameterValues& values, const QString& name, const QString& value,
                          ParameterValues* written) {
    // A command is never run, so it leaves the parameter without a value.
    if (value.startsWith('`'))
        return {};
    if (const std::optional<QString> fault =
            latin::typesetQuotesFault(name, value.section(" #", 0, 0).trimmed()))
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

QString notAnAssignment(const QString& text) {
    return phrase("a parameter is NAME=VALUE, not %1", inQuotes(oneLine(text)));
}

/// A comment, or a name and its value. The value is in quotes; or it is a word, the rest of the line from
/// anything but a word or a comment, or the one and then the other. Pig drops the spaces between those two.
const QRegularExpression& parameterFileEntry() {
    static const QRegularExpression entry(
        R"(#.*|(?<name>_*[A-Za-z]\w*+)\s*+=\s*+(?:(?<quoted>'(?:\\'|[^'])*+'|"(?:\\"|[^"])*+"|`[^`]*+`)|)"
        R"((?=[^#='"`])(?<word>_*[A-Za-z]\w*+(?!\s*=))?+(?:\h*+(?<rest>[^\n"'`A-Za-z_#=].*))?))");
    return entry;
}

} // namespace

Result<void> addParameter(ParameterValues& values, const QString& assignment, ParameterValues* written) {
    const QString name = assignment.section('=', 0, 0).trimmed();
    if (!assignment.contains('=') || latin::parameterLength(QString('$' + name)) != name.size() + 1)
        return failure({}, notAnAssignment(assignment));
    return setParameter(values, name, assignment.section('=', 1).trimmed(), written);
}

Result<void> addParameterFile(ParameterValues& values, const SourceText& file, ParameterValues* written) {
    constexpr int mostEntries = 10'000;
    const QString text = QString(file.text).replace("\r\n", "\n").replace('\r', '\n');
    const auto lineStart = [&](qsizetype offset) {
        return QStringView(text).first(offset).lastIndexOf(u'\n') + 1;
    };
    const auto lineAt = [&](qsizetype offset) {
        return static_cast<int>(QStringView(text).first(offset).count(u'\n') + 1);
    };
    int entries = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at].isSpace())
            continue;
        if (++entries > mostEntries)
            return failure({file.name, lineAt(at)},
                           phrase("the file is past the limit of %1 lines", mostEntries));
        const QRegularExpressionMatch entry = parameterFileEntry().match(
            text, at, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
        const QString value = entry.captured("quoted") + entry.captured("word") + entry.captured("rest");
        if (text[at] != '#' && value.isEmpty()) {
            const QString line = text.sliced(lineStart(at)).section('\n', 0, 0);
            return failure({file.name, lineAt(at)},
                           notAnAssignment(line) + (line.contains('=') ? "; put the value in quotes" : ""));
        }
        if (const qsizetype bad = badByteIn(entry.capturedView(), file.encoding); bad >= 0 && text[at] != '#') {
            return failure({file.name, lineAt(at + bad), static_cast<int>(at + bad - lineStart(at + bad) + 1)},
                           badByteMessage(file.encoding));
        }
        const Result<void> set =
            text[at] == '#' ? Result<void>() : setParameter(values, entry.captured("name"), value, written);
        if (!set)
            return failure({file.name, lineAt(at)}, set.error().message);
        at = entry.capturedEnd() - 1;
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
