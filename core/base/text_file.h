#pragma once

#include "core/base/diagnostic.h"

class QIODevice;

namespace pigscope {

constexpr qint64 maxInputBytes = qint64{64} << 20;

/// Text from a file, the clipboard or standard input, with the name that messages call it by.
struct SourceText {
    QString name;
    QString text;
};

/// Reads UTF-8, or what a byte order mark announces. Binary and oversized input is refused.
Result<SourceText> readText(QIODevice& device, const QString& name);
Result<SourceText> readTextFile(const QString& path);

/// Replaces the file whole or not at all.
Result<void> writeFile(const QString& path, const QByteArray& bytes);

} // namespace pigscope
