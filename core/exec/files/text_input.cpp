#include "core/exec/files/text_input.h"

#include "core/base/wording.h"
#include "core/values/run_error.h"

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace pigscope::exec {
namespace {

constexpr size_t blockSize = size_t{128} * 1024;
constexpr size_t maxLineBytes = size_t{64} << 20;

/// One bit for each of 16 bytes that is the delimiter or a line end.
unsigned separatorsAt(const char* text, char delimiter) {
#ifdef __SSE2__
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
    const auto equal = [&](char wanted) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted)); };
    return static_cast<unsigned>(
        _mm_movemask_epi8(_mm_or_si128(equal(delimiter), _mm_or_si128(equal('\n'), equal('\r')))));
#else
    unsigned bits = 0;
    for (unsigned at = 0; at < 16; ++at)
        bits |= (text[at] == delimiter || text[at] == '\n' || text[at] == '\r' ? 1U : 0U) << at;
    return bits;
#endif
}

} // namespace

SplitReader::SplitReader(const FileSplit& split)
    : m_split(split), m_file(*split.path), m_offset(std::max<qint64>(split.start - 1, 0)) {
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) || !m_file.seek(m_offset))
        abortRun({*split.path}, phrase("cannot read the file: %1", m_file.errorString()));
    // The line that is under way at the start belongs to the split before.
    if (split.start > 0)
        m_given = endOfLineAt(0);
    else if (readMore() && m_text.view().starts_with("\xef\xbb\xbf"))
        m_given = 3;
}

bool SplitReader::readMore() {
    char* start = m_text.room(blockSize + 1 + LineParser::overread);
    const qint64 count = m_file.read(start, blockSize);
    if (count < 0)
        abortRun({*m_split.path}, phrase("cannot read the file: %1", m_file.errorString()));
    std::memset(start + count, 0, 1 + LineParser::overread);
    m_text.commit(start + count);
    return count > 0;
}

size_t SplitReader::endOfLineAt(size_t from) {
    size_t found = m_text.view().find_first_of("\r\n", from);
    while (found == Bytes::npos) {
        const size_t searched = m_text.size();
        if (searched > from + maxLineBytes)
            abortRun({*m_split.path}, phrase("a line is longer than the limit of %1 MB", maxLineBytes >> 20));
        if (!readMore())
            return m_text.size();
        found = m_text.view().find_first_of("\r\n", std::max(from, searched));
    }
    if (found + 1 == m_text.size())
        readMore();
    return found + (m_text.view().substr(found).starts_with("\r\n") ? 2 : 1);
}

void SplitReader::drop(size_t count) {
    std::memmove(m_text.data(), m_text.data() + count, m_text.size() - count);
    m_text.truncate(m_text.size() - count);
    m_offset += static_cast<qint64>(count);
}

bool SplitReader::nextBlock(Bytes& lines) {
    drop(m_given);
    m_given = 0;
    if (m_text.size() < blockSize / 2)
        readMore();
    // A byte order mark does not count as a line.
    const qint64 left = m_split.start == 0 && m_offset == 3 ? std::max<qint64>(m_split.end - m_offset, 1)
                                                            : m_split.end - m_offset;
    if (left <= 0 || m_text.empty())
        return false;
    m_given = endOfLineAt(std::min(static_cast<size_t>(left), m_text.size() - m_text.size() / 16) - 1);
    if (const char last = m_text.view()[m_given - 1]; last != '\n' && last != '\r') {
        m_text.append('\n');
        ++m_given;
    }
    lines = m_text.view().substr(0, m_given);
    return true;
}

LineParser::LineParser(const StorageFormat& format, const std::optional<QList<int>>& requiredFields)
    : m_wholeLines(format.kind == StorageFormat::Kind::Lines),
      m_delimiter(m_wholeLines ? '\n' : format.delimiter) {
    if (requiredFields)
        m_required.emplace(requiredFields->begin(), requiredFields->end());
}

void LineParser::open(Bytes lines) {
    m_window = m_at = lines.data();
    m_end = m_at + lines.size();
    m_separators = separatorsAt(m_window, m_delimiter);
}

inline const char* LineParser::nextSeparator() {
    while (m_separators == 0) {
        m_window += 16;
        m_separators = separatorsAt(m_window, m_delimiter);
    }
    const char* separator = m_window + std::countr_zero(m_separators);
    m_separators &= m_separators - 1;
    return separator;
}

bool LineParser::next(Row& row) {
    if (m_at == m_end)
        return false;
    m_lineStart = m_at;
    m_fields.clear();
    const char* start = m_at;
    for (bool lineEnded = false; !lineEnded;) {
        const char* end = nextSeparator();
        m_fields.push_back(end == start && !m_wholeLines ? Value() : Value::byteArray({start, end}));
        start = end + 1;
        lineEnded = *end == '\n' || *end == '\r';
    }
    m_at = start[-1] == '\r' && start != m_end && *start == '\n' ? nextSeparator() + 1 : start;
    row = m_fields;
    if (m_required) {
        m_pruned.clear();
        for (const int column : *m_required)
            m_pruned.push_back(fieldOf(m_fields, static_cast<size_t>(column)));
        row = m_pruned;
    }
    return true;
}

int lineNumberAt(const QString& path, qint64 offset) {
    SplitReader reader({&path, 0, offset});
    LineParser parser({StorageFormat::Kind::Lines}, std::nullopt);
    qint64 line = 1;
    for (Bytes lines; reader.nextBlock(lines) && reader.blockOffset() < offset;) {
        parser.open(lines);
        for (Row row; parser.next(row);)
            ++line;
    }
    return static_cast<int>(std::min<qint64>(line, std::numeric_limits<int>::max()));
}

} // namespace pigscope::exec
