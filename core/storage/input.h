#pragma once

#include "core/values/value.h"

#include <QString>

#include <functional>
#include <memory>

/// The bytes that a loader reads.
namespace pigscope::storage {

using namespace values;

/// The rows of a file that begin in [start, end): one map task's input.
struct FileSplit {
    static constexpr qint64 toTheEnd = std::numeric_limits<qint64>::max();

    const QString* path = nullptr;
    qint64 start = 0;
    qint64 end = toTheEnd;

    /// The byte before the start tells whether a row begins there.
    [[nodiscard]] qint64 firstByteRead() const { return std::max<qint64>(start - 1, 0); }
};

class ByteSource {
public:
    virtual ~ByteSource() = default;
    /// Gives how much of the room it filled: all of it, unless the bytes end. Ends the run if it cannot read.
    virtual size_t read(std::span<char> room) = 0;
};

/// Something in a file that Pig reads without a word, and that its user hardly meant.
struct Doubt {
    enum class Kind { Encoding, Delimiter, Value };

    /// Only the first of each kind is shown.
    Kind kind = Kind::Encoding;
    /// Where the line begins.
    qint64 offset = 0;
    QString message;
};

struct Input {
    FileSplit split;
    /// From `firstByteRead`, and on past the end of the split.
    std::unique_ptr<ByteSource> bytes;
    /// Null if nobody listens.
    std::function<void(const Doubt&)> doubt;
};

/// Ends the run if the file cannot be read.
Input openSplit(const FileSplit& split);

/// Such a file can only be read from its start.
bool namesCompressedFile(const QString& path);

} // namespace pigscope::storage
