#include "core/storage/delimited.h"

#include "core/values/value_text.h"

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace pigscope::storage {
namespace {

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

class DelimitedWriter final : public RowWriter {
public:
    DelimitedWriter(Destination& destination, char delimiter)
        : m_file(destination.open(destination.partName())), m_delimiter(delimiter) {}

    void write(Row row) override {
        appendFields(row, m_delimiter, m_file.bytes);
        m_file.bytes.append('\n');
        m_file.flushIfFull();
    }

private:
    OutputFile& m_file;
    char m_delimiter;
};

} // namespace

DelimitedReader::DelimitedReader(Input input, std::optional<char> delimiter)
    : m_lines(std::move(input), delimiter.value_or('\n')), m_wholeLines(!delimiter),
      m_delimiter(delimiter.value_or('\n')) {}

bool DelimitedReader::openBlock() {
    if (!m_lines.nextBlock(m_block))
        return false;
    m_window = m_at = m_block.data();
    m_separators = separatorsAt(m_window, m_delimiter);
    return true;
}

inline const char* DelimitedReader::nextSeparator() {
    while (m_separators == 0) {
        m_window += 16;
        m_separators = separatorsAt(m_window, m_delimiter);
    }
    const char* separator = m_window + std::countr_zero(m_separators);
    m_separators &= m_separators - 1;
    return separator;
}

bool DelimitedReader::next(LoadedRow& loaded) {
    if (m_at == m_block.data() + m_block.size() && !openBlock())
        return false;
    loaded.offset = m_lines.blockOffset() + (m_at - m_block.data());
    m_fields.clear();
    const char* start = m_at;
    for (bool lineEnded = false; !lineEnded;) {
        const char* end = nextSeparator();
        m_fields.push_back(end == start && !m_wholeLines ? Value() : Value::byteArray({start, end}));
        start = end + 1;
        lineEnded = *end == '\n' || *end == '\r';
    }
    m_at = start[-1] == '\r' && start != m_block.data() + m_block.size() && *start == '\n' ? nextSeparator() + 1
                                                                                           : start;
    loaded.fieldCount = m_fields.size();
    loaded.row = m_fields;
    return true;
}

std::unique_ptr<RowWriter> delimitedWriter(Destination& destination, char delimiter) {
    return std::make_unique<DelimitedWriter>(destination, delimiter);
}

} // namespace pigscope::storage
