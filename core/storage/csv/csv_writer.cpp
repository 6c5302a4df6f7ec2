#include "core/storage/csv/csv_writer.h"

#include "core/storage/declared_schema.h"
#include "core/storage/java_string.h"
#include "core/values/value_text.h"

namespace pigscope::storage {
namespace {

class CsvWriter final : public RowWriter {
public:
    CsvWriter(Destination& destination, const CsvStyle& style, const Schema& columns)
        : m_file(destination.open(destination.partName())), m_style(style) {
        for (const Field& column : style.writesHeader ? withDefaultNames(columns) : Schema())
            m_header << column.name.toUtf8();
    }

    void write(Row row) override {
        Buffer& out = m_file.bytes;
        if (!m_header.isEmpty())
            out.append(bytesOf(std::exchange(m_header, {}).join(m_style.delimiter) + '\n'));
        for (size_t column = 0; column < row.size(); ++column) {
            if (column > 0)
                out.append(m_style.delimiter);
            m_arena.clear();
            if (row[column].is(Kind::Bag) && row[column].bag().spool)
                appendLargeBag(row[column], out);
            else if (!row[column].isNull())
                appendField(javaStringOf(row[column], m_arena), out);
        }
        // Pig adds the CR to the last field, and so not where that is null.
        if (m_style.lineEnds == CsvStyle::LineEnds::Windows && !row.empty() && !row.back().isNull())
            out.append('\r');
        out.append('\n');
        m_file.flushIfFull();
    }

private:
    struct Marks {
        bool needsQuotes = false;
        bool needsEscapes = false;
    };

    [[nodiscard]] Marks marksIn(Bytes text) const {
        bool hasDelimiter = false;
        bool hasQuote = false;
        bool hasLineEnd = false;
        for (const char byte : text) {
            hasDelimiter |= byte == m_style.delimiter;
            hasQuote |= byte == '"';
            hasLineEnd |= byte == '\n' || byte == '\r';
        }
        return {hasDelimiter || hasQuote || (hasLineEnd && m_style.isMultiline), hasQuote || hasLineEnd};
    }

    /// Its text is made twice, a row at a time: once to see whether it needs quotes.
    void appendLargeBag(Value bag, Buffer& out) {
        const auto forEachPiece = [bag](const auto& take) {
            Buffer text;
            const TextDrain drain = [&] { take(text.view()), text.clear(); };
            appendText(bag, text, drain);
            drain();
        };
        bool isQuoted = false;
        forEachPiece([&](Bytes piece) { isQuoted = isQuoted || marksIn(piece).needsQuotes; });
        out.append(isQuoted ? "\"" : "");
        forEachPiece([&](Bytes piece) {
            appendEscaped(piece, isQuoted, out);
            m_file.flushIfFull();
        });
        out.append(isQuoted ? "\"" : "");
    }

    void appendField(Bytes text, Buffer& out) const {
        const auto [isQuoted, isEscaped] = marksIn(text);
        if (isQuoted)
            out.append('"');
        if (isEscaped)
            appendEscaped(text, isQuoted, out);
        else
            out.append(text);
        if (isQuoted)
            out.append('"');
    }

    void appendEscaped(Bytes text, bool followsQuote, Buffer& out) const {
        // Pig puts a CR between an LF and the character before it, but takes no character into two such pairs.
        bool mayTakeReturn = followsQuote;
        for (size_t at = 0; at < text.size(); ++at) {
            const char byte = text[at];
            if (m_style.lineEnds == CsvStyle::LineEnds::Unix && text.substr(at).starts_with("\r\n"))
                continue;
            const bool takesReturn =
                byte == '\n' && mayTakeReturn && m_style.lineEnds == CsvStyle::LineEnds::Windows;
            if (takesReturn || byte == '"')
                out.append(takesReturn ? '\r' : '"');
            out.append(byte);
            mayTakeReturn = !takesReturn && byte != '\r';
        }
    }

    OutputFile& m_file;
    CsvStyle m_style;
    /// Until it is written.
    QByteArrayList m_header;
    Arena m_arena;
};

} // namespace

std::unique_ptr<RowWriter> csvWriter(Destination& destination, const CsvStyle& style, const Schema& columns) {
    return std::make_unique<CsvWriter>(destination, style, columns);
}

} // namespace pigscope::storage
