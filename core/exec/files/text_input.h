#pragma once

#include "core/exec/files/storage_format.h"
#include "core/values/memory/run_resources.h"
#include "core/values/value.h"

#include <QFile>

namespace pigscope::exec {

/// The lines of a file that begin in [start, end): one map task's input.
struct FileSplit {
    const QString* path = nullptr;
    qint64 start = 0;
    qint64 end = 0;
};

/// Reads a split a block of whole lines at a time. As in Hadoop, a line ends in LF, CR LF or CR.
class SplitReader {
public:
    explicit SplitReader(const FileSplit& split);

    /// The block is good until the next is read. It ends in a line end, and may be read 16 bytes past it.
    bool nextBlock(Bytes& lines);
    /// Where in the file the block began.
    [[nodiscard]] qint64 blockOffset() const { return m_offset; }

private:
    bool readMore();
    /// The position after the first line end at or after `from`, reading on as far as needed.
    size_t endOfLineAt(size_t from);
    void drop(size_t count);

    FileSplit m_split;
    QFile m_file;
    Buffer m_text;
    qint64 m_offset = 0;
    size_t m_given = 0;
};

/// Cuts lines into fields, as PigStorage and TextLoader do. An empty field is null.
class LineParser {
public:
    /// How far past the end of its text the parser may read.
    static constexpr size_t overread = 16;

    LineParser(const StorageFormat& format, const std::optional<QList<int>>& requiredFields);

    /// The text must end in a line end.
    void open(Bytes lines);
    bool next(Row& row);
    /// Where the last row began, and how many fields it had before any were pruned.
    [[nodiscard]] const char* lineStart() const { return m_lineStart; }
    [[nodiscard]] size_t fieldCount() const { return m_fields.size(); }

private:
    const char* nextSeparator();

    bool m_wholeLines;
    char m_delimiter;
    std::optional<std::vector<int>> m_required;
    const char* m_lineStart = nullptr;
    const char* m_at = nullptr;
    const char* m_end = nullptr;
    /// One bit for each delimiter or line end not yet passed in the 16 bytes from `m_window`.
    const char* m_window = nullptr;
    unsigned m_separators = 0;
    std::vector<Value> m_fields;
    std::vector<Value> m_pruned;
};

/// The number of the line that begins at this offset, from 1.
int lineNumberAt(const QString& path, qint64 offset);

} // namespace pigscope::exec
