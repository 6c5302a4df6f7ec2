#include "core/base/text_file.h"

#include "core/base/wording.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QTextStream>

namespace pigscope {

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
    const QString text = QTextStream(bytes).readAll();
    if (const qsizetype zero = text.indexOf(QChar::Null); zero >= 0) {
        const auto line = static_cast<int>(QStringView(text).first(zero).count('\n') + 1);
        return failure({name, line}, "this is a binary file, not text: it holds a zero byte");
    }
    return SourceText{name, text};
}

Result<SourceText> readTextFile(const QString& path) {
    if (QFileInfo(path).isDir())
        return failure({path}, "this is a folder, not a file");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure({path}, "cannot read the file: " + file.errorString());
    return readText(file, path);
}

Result<void> writeFile(const QString& path, const QByteArray& bytes) {
    QSaveFile file(path);
    // Qt 6.4's commit does not notice that its own flush has failed, and would put a cut file in place.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() ||
        !file.commit())
        return failure({path}, "cannot write the file: " + file.errorString());
    return {};
}

} // namespace pigscope
