#include "core/formats/json/json_fields.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace pigscope::json {
namespace {

/// A file that was pasted may have a Markdown fence, or a remark, above its first brace. -1 if it has no brace.
qsizetype startOfObject(const QString& text) {
    static const QRegularExpression opening(R"(\A(?:\s*+(?:```|//|#).*+){0,20}+\s*+\{)");
    const QRegularExpressionMatch match = opening.match(text);
    return match.hasMatch() ? match.capturedEnd() - 1 : -1;
}

/// Line numbers stay as they were.
QByteArray objectIn(const QString& text) {
    const qsizetype start = std::max<qsizetype>(startOfObject(text), 0);
    const QStringView object = QStringView(text).sliced(start).trimmed();
    return QByteArray(QStringView(text).first(start).count(u'\n'), '\n') +
           object.chopped(object.endsWith(u"```") ? 3 : 0).toUtf8();
}

} // namespace

QList<Reader> Reader::items() const {
    QList<Reader> parts;
    if (isAbsent() || !is(QJsonValue::Array))
        return parts;
    for (const QJsonValue item : m_value.toArray())
        parts << Reader(item, *this, phrase("[%1]", parts.size()));
    return parts;
}

void Reader::require() const {
    if (isAbsent())
        refuse("is missing");
}

Reader Reader::refusingOtherKeys() const {
    Reader strict = *this;
    strict.m_refusesOtherKeys = true;
    return strict;
}

void Reader::refuseKeysBut(const QStringList& known) const {
    for (const QString& key : m_value.toObject().keys()) {
        if (!known.contains(key) && (m_parent || (key != "format" && key != "version")))
            (*this)[key].refuse("is not a key of this format; there, the keys are " + known.join(", "));
    }
}

void Reader::refuse(const QString& complaint) const {
    if (!hasFailed())
        *m_fault = path() + ' ' + complaint;
}

bool Reader::is(QJsonValue::Type type) const {
    if (m_value.type() != type) {
        refuse(type == QJsonValue::String  ? "must be a text"
               : type == QJsonValue::Bool  ? "must be true or false"
               : type == QJsonValue::Array ? "must be a list"
                                           : "must be an object");
    }
    return m_value.type() == type;
}

qint64 Reader::count(qint64 largest) const {
    const qint64 number = m_value.toInteger(-1);
    if (number < 0 || number > largest)
        refuse(phrase("must be a whole number from 0 to %1", largest));
    return hasFailed() ? 0 : number;
}

QString Reader::path() const {
    const QString above = m_parent ? m_parent->path() : QString();
    return above + (above.isEmpty() || m_step.startsWith('[') ? "" : ".") + oneLine(m_step);
}

bool hasFormat(const QString& text, const QString& format) {
    return startOfObject(text) >= 0 &&
           text.contains(QRegularExpression(phrase(R"("format"\s*:\s*"%1")", format)));
}

Result<void> readFile(const SourceText& source, int newest, const std::function<void(const Reader&)>& read) {
    const QByteArray bytes = objectIn(source.text);
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &error);
    if (error.error != QJsonParseError::NoError) {
        const auto line = static_cast<int>(bytes.left(error.offset).count('\n') + 1);
        return failure({source.name, line}, "the file is damaged or cut short: " + error.errorString());
    }
    QString fault;
    const Reader root(document.object(), fault);
    const int version = root["version"].required().as<int>();
    if (version > newest) {
        return failure({source.name}, phrase("a newer Pigscope wrote this file, in version %1 of the format; "
                                             "this one reads up to version %2",
                                             version, newest));
    }
    read(root);
    return fault.isEmpty() ? Result<void>() : failure({source.name}, "the file is damaged: " + fault);
}

} // namespace pigscope::json
