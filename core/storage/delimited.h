#pragma once

#include "core/storage/format.h"
#include "core/storage/lines.h"

/// Lines with one byte between their fields, and no quoting.
namespace pigscope::storage {

/// Gives untyped bytes, and null for an empty field. Without a delimiter each line is one field, even if empty.
class DelimitedReader final : public RowReader {
public:
    DelimitedReader(Input input, std::optional<char> delimiter);

    bool next(LoadedRow& loaded) override;

private:
    bool openBlock();
    const char* nextSeparator();

    LineReader m_lines;
    bool m_wholeLines;
    char m_delimiter;
    Bytes m_block;
    const char* m_at = nullptr;
    /// One bit for each delimiter or line end not yet passed in the 16 bytes from `m_window`.
    const char* m_window = nullptr;
    unsigned m_separators = 0;
    std::vector<Value> m_fields;
};

/// Writes the task's part file.
std::unique_ptr<RowWriter> delimitedWriter(Destination& destination, char delimiter);

} // namespace pigscope::storage
