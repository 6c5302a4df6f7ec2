#include "core/base/text_file.h"

#include "core/base/wording.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>

namespace pigscope {

namespace {

/// A name for an open descriptor counts too, even where the shell has led that to a file.
bool isStream(const QString& path) {
    static const QRegularExpression descriptor(R"(\A/(?:dev/std(?:out|err)|(?:dev|proc/self)/fd/\d+)\z)");
    const QFileInfo file(path);
    return file.exists() && (!file.isFile() || path.contains(descriptor));
}

} // namespace

qsizetype badByteIn(QStringView part, const TextEncoding& encoding) {
    return encoding.hasBadBytes ? part.indexOf(QChar::ReplacementCharacter) : -1;
}

QString badByteMessage(const TextEncoding& encoding) {
    return phrase("this line has bytes that are not %1, so its text cannot be read; save the file as UTF-8",
                  QString(QStringConverter::nameForEncoding(encoding.encoding)));
}

Result<SourceText> readText(QIODevice& device, const QString& name) {
    constexpr qint64 pieceSize = 1 << 20;
    QByteArray bytes;
    // A pipe gives only what it has so far.
    for (qsizetype before = -1; before < bytes.size() && bytes.size() <= maxInputBytes;) {
        before = bytes.size();
        bytes += device.read(pieceSize);
    }
    if (bytes.size() > maxInputBytes)
        return failure({name}, phrase("the file is larger than the limit of %1 MB", maxInputBytes >> 20));
    const std::optional<QStringConverter::Encoding> announced = QStringConverter::encodingForData(bytes);
    const QStringConverter::Encoding encoding = announced.value_or(QStringConverter::Utf8);
    QStringDecoder decoder(encoding, QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    if (const qsizetype zero = text.indexOf(QChar::Null); zero >= 0) {
        const auto line = static_cast<int>(QStringView(text).first(zero).count('\n') + 1);
        return failure({name, line}, "this is a binary file, not text: it holds a zero byte");
    }
    return SourceText{name, text, {encoding, announced.has_value(), decoder.hasError()}};
}

Result<SourceText> readTextFile(const QString& path) {
    if (QFileInfo(path).isDir())
        return failure({path}, "this is a folder, not a file");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure({path}, "cannot read the file: " + file.errorString());
    return readText(file, path);
}

QByteArray encoded(const QString& text, const TextEncoding& encoding) {
    return QStringEncoder(encoding.encoding)(encoding.hasByteOrderMark ? QChar(QChar::ByteOrderMark) + text
                                                                       : text);
}

Result<void> writeFile(const QString& path, const QByteArray& bytes) {
    if (isStream(path)) {
        QFile stream(path);
        if (!stream.open(QIODevice::Append) || stream.write(bytes) != bytes.size() || !stream.flush())
            return failure({path}, "cannot write the file: " + stream.errorString());
        return {};
    }
    QSaveFile file(path);
    // Qt 6.4's commit does not notice that its own flush has failed, and would put a cut file in place.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() ||
        !file.commit())
        return failure({path}, "cannot write the file: " + file.errorString());
    return {};
}

} // namespace pigscope
