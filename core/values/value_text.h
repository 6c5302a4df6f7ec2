#pragma once

#include "core/values/value.h"

#include <QStringList>

#include <functional>

/// Values as PigStorage writes them.
namespace pigscope::values {

/// Is called after each row of a bag, and may take the text so far out of the buffer.
using TextDrain = std::function<void()>;

/// A null is no text at all; floats are printed as Java prints them.
void appendText(Value value, Buffer& out, const TextDrain& drain = {});

/// The fields with the delimiter between them, and no line end.
void appendFields(Row row, char delimiter, Buffer& out, const TextDrain& drain = {});

QString textOf(Value value);
/// What Java's `toString` gives, which differs for a null and for a map: `{os=linux, v=6}`.
QString javaTextOf(Value value);
QStringList cellsOf(Row row);
/// The same, with only the start of any large bag.
QStringList abridgedCellsOf(Row row);

/// For a message: `the chararray “abc”`. It reads no bag.
QString described(Value value);

inline QString toQString(Bytes utf8) {
    // A view keeps embedded zero bytes, which the overloads for QByteArray drop.
    return QUtf8StringView(utf8.data(), static_cast<qsizetype>(utf8.size())).toString();
}

inline Bytes bytesOf(const QByteArray& bytes) {
    return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

} // namespace pigscope::values
