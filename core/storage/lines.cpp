#include "core/storage/lines.h"

#include "core/base/wording.h"
#include "core/values/run_error.h"

#include <bit>

namespace pigscope::storage {
namespace {

constexpr size_t blockSize = size_t{128} * 1024;
constexpr Bytes byteOrderMark = "\xef\xbb\xbf";

bool isUtf8(Bytes text) {
    return QByteArrayView(text.data(), std::ssize(text)).isValidUtf8();
}

/// The first byte that is no part of a character of UTF-8.
size_t firstStrayByte(Bytes text, char allowed) {
    for (size_t at = 0; at < text.size();) {
        const auto length = static_cast<size_t>(std::countl_one(static_cast<uint8_t>(text[at])));
        const bool isAlone = length == 0 || text[at] == allowed;
        if (!isAlone && !isUtf8(text.substr(at, length)))
            return at;
        at += isAlone ? 1 : length;
    }
    return Bytes::npos;
}

QString strayByteMessage(char byte) {
    const QChar inLatin1 = QChar::fromLatin1(byte);
    return phrase("the file is not UTF-8: this is the first line with a stray byte, 0x%1%2. As a chararray Pig "
                  "reads it as �, "
                  "and either way it matches no text of the script; save the file as UTF-8.",
                  QString::number(inLatin1.unicode(), 16).toUpper(),
                  inLatin1.isPrint() ? phrase(", which is %1 in Latin-1", inQuotes(inLatin1)) : QString());
}

/// What the first bytes show a file to be, if that is not text as Pig reads it.
const char* wrongKindOfFile(Bytes start) {
    if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff"))
        return "the file is UTF-16, and Pig reads it as UTF-8; save it as UTF-8.";
    if (start.starts_with("\x1f\x8b"))
        return "the file holds gzip data, and Pig reads it as text; it unpacks a file whose name ends in .gz.";
    if (start.starts_with("BZh") && start.size() > 4 && start.substr(4).starts_with("1AY&SY"))
        return "the file holds bzip2 data, and Pig reads it as text; it unpacks a file whose name ends in "
               ".bz2.";
    if (start.starts_with("PK\x03\x04"))
        return "the file is a zip archive or a workbook, and Pig reads it as text; unpack or export it first.";
    return nullptr;
}

} // namespace

LineReader::LineReader(Input input, char delimiter)
    : m_input(std::move(input)), m_delimiter(delimiter), m_offset(m_input.split.firstByteRead()),
      m_checksEncoding(m_input.doubt != nullptr) {
    // The line that is under way at the start belongs to the split before.
    if (m_input.split.start > 0)
        m_given = endOfLineAt(0);
    else if (readMore() && m_text.view().starts_with(byteOrderMark))
        m_given = byteOrderMark.size();
}

bool LineReader::readMore() {
    char* start = m_text.room(blockSize + 1 + overread);
    const size_t count = m_input.bytes->read({start, blockSize});
    std::memset(start + count, 0, 1 + overread);
    m_text.commit(start + count);
    return count > 0;
}

void LineReader::checkEncoding(Bytes lines) {
    if (const char* wrongKind = m_offset == 0 ? wrongKindOfFile(lines) : nullptr) {
        m_input.doubt({Doubt::Kind::Encoding, 0, wrongKind});
        m_checksEncoding = false;
    } else if (const size_t stray = isUtf8(lines) ? Bytes::npos : firstStrayByte(lines, m_delimiter);
               stray != Bytes::npos) {
        const size_t lineEnd = lines.find_last_of("\r\n", stray);
        const qint64 lineStart = lineEnd == Bytes::npos ? 0 : static_cast<qint64>(lineEnd) + 1;
        m_input.doubt({Doubt::Kind::Encoding, m_offset + lineStart, strayByteMessage(lines[stray])});
        m_checksEncoding = false;
    }
}

size_t LineReader::endOfLineAt(size_t from) {
    size_t found = m_text.view().find_first_of("\r\n", from);
    while (found == Bytes::npos) {
        const size_t searched = m_text.size();
        if (searched > from + maxRecordBytes)
            abortRun({*m_input.split.path},
                     phrase("a line is longer than the limit of %1 MB", maxRecordBytes >> 20));
        if (!readMore())
            return m_text.size();
        found = m_text.view().find_first_of("\r\n", std::max(from, searched));
    }
    if (found + 1 == m_text.size())
        readMore();
    return found + (m_text.view().substr(found).starts_with("\r\n") ? 2 : 1);
}

void LineReader::drop(size_t count) {
    std::memmove(m_text.data(), m_text.data() + count, m_text.size() - count);
    m_text.truncate(m_text.size() - count);
    m_offset += static_cast<qint64>(count);
}

bool LineReader::nextBlock(Bytes& lines) {
    // A byte order mark does not count as a line, so the first line is this split's even if it begins past its
    // end.
    const bool followsMark = m_input.split.start == 0 && m_text.view().substr(0, m_given) == byteOrderMark;
    drop(m_given);
    m_given = 0;
    if (m_text.size() < blockSize / 2)
        readMore();
    const qint64 left = std::max<qint64>(m_input.split.end - m_offset, followsMark ? 1 : 0);
    if (left == 0 || m_text.empty())
        return false;
    m_given = endOfLineAt(std::min(static_cast<size_t>(left), m_text.size() - m_text.size() / 16) - 1);
    if (const char last = m_text.view()[m_given - 1]; last != '\n' && last != '\r') {
        m_text.append('\n');
        ++m_given;
        m_addedLineEnd = true;
    }
    lines = m_text.view().substr(0, m_given);
    if (m_checksEncoding)
        checkEncoding(lines);
    return true;
}

} // namespace pigscope::storage
