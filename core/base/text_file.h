#pragma once

#include "core/base/diagnostic.h"

#include <QStringConverter>
#include <QStringList>

class QIODevice;

namespace pigscope {

constexpr qint64 maxInputBytes = qint64{64} << 20;

/// How a file holds its text.
struct TextEncoding {
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    bool hasByteOrderMark = false;
    /// Some bytes were no text in this encoding. The replacement character stands in their place.
    bool hasBadBytes = false;
};

/// Text from a file, the clipboard or standard input, with the name that messages call it by.
struct SourceText {
    QString name;
    QString text;
    TextEncoding encoding;
    /// Credentials that went into it, where the text itself no longer says which they are.
    QStringList credentials;
};

/// Where in this part of a file's text the decoder first gave up on a byte, or -1.
qsizetype badByteIn(QStringView part, const TextEncoding& encoding);
/// What to tell the user of a line that has such a byte.
QString badByteMessage(const TextEncoding& encoding);

/// Reads UTF-8, or what a byte order mark announces. Binary and oversized input is refused.
Result<SourceText> readText(QIODevice& device, const QString& name);
Result<SourceText> readTextFile(const QString& path);

QByteArray encoded(const QString& text, const TextEncoding& encoding);

/// Replaces the file whole or not at all. A pipe or a device is written to, and stays what it is.
Result<void> writeFile(const QString& path, const QByteArray& bytes);

} // namespace pigscope
