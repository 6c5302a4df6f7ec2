#include "core/storage/delimited.h"

#include "core/base/wording.h"
#include "core/values/function_spec.h"
#include "core/values/value_text.h"

namespace pigscope::storage {
namespace {

/// As a script would write it.
QString delimiterText(char delimiter) {
    if (delimiter == '\t')
        return "'\\t'";
    return delimiter >= ' '
               ? phrase("'%1'", QString(QChar::fromLatin1(delimiter)))
               : phrase("'\\u%1'", QString::number(static_cast<uchar>(delimiter), 16).rightJustified(4, '0'));
}

class DelimitedWriter final : public RowWriter {
public:
    DelimitedWriter(Destination& destination, char delimiter)
        : m_file(destination.open(destination.partName())), m_delimiter(delimiter) {}

    void write(Row row) override {
        appendFields(row, m_delimiter, m_file.bytes, m_drain);
        m_file.bytes.append('\n');
        m_file.flushIfFull();
    }

private:
    OutputFile& m_file;
    char m_delimiter;
    TextDrain m_drain = [this] { m_file.flushIfFull(); };
};

} // namespace

/// One character, or with a backslash that is still there `\t`, `\x` and hexadecimal, or `\u` and decimal
/// digits.
Result<char> delimiterNamed(const QString& argument, const QString& function) {
    const QString text = unescaped(argument);
    if (text.size() == 1)
        return static_cast<char>(text.at(0).unicode());
    if (text.startsWith("\\t"))
        return '\t';
    bool isCode = text.startsWith("\\x") || text.startsWith("\\u");
    const int code = isCode ? text.sliced(2).toInt(&isCode, text[1] == 'x' ? 16 : 10) : 0;
    if (!isCode)
        return failure({},
                       phrase("%1's delimiter must be one byte, and %2 is not", function, inQuotes(argument)));
    return static_cast<char>(code);
}

std::optional<Doubt> delimiterDoubt(Bytes line, char delimiter, const QString& loader) {
    for (const char other : {'\t', '\x01', '|', ';', ',', ' '}) {
        if (other != delimiter && line.find(other) != Bytes::npos) {
            return Doubt{Doubt::Kind::Delimiter, 0,
                         phrase("this line has no %1, so it is one field and the other columns are null. If "
                                "that is the wrong delimiter, load it USING %2(%3).",
                                delimiterText(delimiter), loader, delimiterText(other))};
        }
    }
    return std::nullopt;
}

DelimitedReader::DelimitedReader(Input input, std::optional<char> delimiter)
    : m_lines(std::move(input), delimiter.value_or('\n')), m_wholeLines(!delimiter) {}

bool DelimitedReader::next(LoadedRow& loaded) {
    const char* start = m_lines.beginLine();
    if (!start)
        return false;
    loaded.offset = m_lines.offsetOf(start);
    m_fields.clear();
    const char* end = nullptr;
    do {
        end = m_lines.nextMark();
        m_fields.push_back(end == start && !m_wholeLines ? Value() : Value::byteArray({start, end}));
        start = end + 1;
    } while (!isLineEnd(*end));
    m_lines.endLine(end);
    loaded.fieldCount = m_fields.size();
    loaded.row = m_fields;
    return true;
}

std::unique_ptr<RowWriter> delimitedWriter(Destination& destination, char delimiter) {
    return std::make_unique<DelimitedWriter>(destination, delimiter);
}

} // namespace pigscope::storage
