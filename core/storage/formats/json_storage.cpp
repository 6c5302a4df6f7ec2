// JsonStorage: an object on each line, and the schema in a file beside the parts.

#include "core/base/wording.h"
#include "core/storage/declared_schema.h"
#include "core/storage/java_string.h"
#include "core/storage/schema_file.h"
#include "core/values/codecs/row_codec.h"
#include "core/values/run_error.h"

#include <cmath>

namespace pigscope::storage {
namespace {

void appendUnitEscape(char16_t unit, Buffer& out) {
    out.append("\\u");
    for (int shift = 12; shift >= 0; shift -= 4)
        out.append("0123456789ABCDEF"[unit >> shift & 0xf]);
}

/// As Pig spells it, with escapes for a character that takes two UTF-16 units.
void appendJsonString(Bytes text, Buffer& out) {
    constexpr Bytes special = "\"\\\b\t\n\f\r";
    constexpr uint8_t firstOfFourBytes = 0xf0;
    out.append('"');
    for (size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<uint8_t>(text[at]);
        if (byte >= firstOfFourBytes) {
            for (const QChar unit : toQString(text.substr(at, 4)))
                appendUnitEscape(unit.unicode(), out);
            at += 3;
        } else if (byte >= ' ' && byte != '"' && byte != '\\') {
            out.append(text[at]);
        } else if (const size_t letter = special.find(text[at]); letter != Bytes::npos) {
            out.append('\\');
            out.append("\"\\btnfr"[letter]);
        } else {
            appendUnitEscape(byte, out);
        }
    }
    out.append('"');
}

class JsonWriter final : public RowWriter {
public:
    JsonWriter(Destination& destination, const Schema& columns)
        : m_file(destination.open(destination.partName())), m_members(membersOf(withDefaultNames(columns))) {}

    void write(Row row) override {
        if (m_members.empty())
            cannotCompute(
                "JsonStorage needs the names and types of the columns, and this relation has no schema");
        m_arena.clear();
        appendObject(row, m_members);
        m_file.bytes.append('\n');
        m_file.flushIfFull();
    }

private:
    struct Member {
        Field field;
        /// The name in quotes, and the colon.
        std::string label;
        std::vector<Member> members;
    };

    static std::vector<Member> membersOf(const Schema& columns) {
        std::vector<Member> members;
        for (const Field& column : columns) {
            Buffer label;
            appendJsonString(bytesOf(column.name.toUtf8()), label);
            members.push_back({column, std::string(label.view()) + ':', membersOf(column.fields)});
        }
        return members;
    }

    void appendObject(Row row, std::span<const Member> members) {
        Buffer& out = m_file.bytes;
        for (size_t column = 0; column < members.size(); ++column) {
            out.append(column == 0 ? '{' : ',');
            out.append(members[column].label);
            appendValue(fieldOf(row, column), members[column]);
        }
        out.append('}');
    }

    void appendValue(Value value, const Member& member) {
        Buffer& out = m_file.bytes;
        const Field& column = member.field;
        if (value.isNull())
            return out.append("null");
        if (!isUntyped(column.type) && !value.is(kindOf(column.type)))
            failJob(phrase("%1 is declared %2, and holds %3", inQuotes(column.name), column.type,
                           described(value)));
        if (isComplex(column.type))
            return appendNested(value, member);
        const bool isLiteral = column.type == DataType::Boolean ||
                               (isNumeric(column.type) && (!value.isNumber() || std::isfinite(value.real())));
        if (isLiteral)
            return appendText(value, out);
        appendJsonString(javaStringOf(value, m_arena), out);
    }

    void appendNested(Value value, const Member& member) {
        Buffer& out = m_file.bytes;
        if (value.is(Kind::Map))
            return appendMap(value.fields());
        if (member.members.empty())
            failJob(phrase("JsonStorage needs the columns inside %1, and the schema does not give them",
                           inQuotes(member.field.name)));
        if (value.is(Kind::Tuple))
            return appendObject(value.fields(), member.members);
        Bytes separator;
        out.append('[');
        forEachRow(value.bag(), [&](Row row) {
            out.append(std::exchange(separator, ","));
            m_arena.clear();
            appendObject(row, member.members);
            m_file.flushIfFull();
        });
        out.append(']');
    }

    /// Every value of a map is written as a string.
    void appendMap(Row entries) {
        Buffer& out = m_file.bytes;
        out.append('{');
        for (size_t at = 0; at < entries.size(); ++at) {
            out.append(at == 0 ? "" : at % 2 == 0 ? "," : ":");
            if (entries[at].isNull())
                out.append("null");
            else
                appendJsonString(javaStringOf(entries[at], m_arena), out);
        }
        out.append('}');
    }

    OutputFile& m_file;
    std::vector<Member> m_members;
    Arena m_arena;
};

Result<Format> configureJsonStorage(const QStringList& arguments) {
    if (!arguments.isEmpty())
        return failure({}, "JsonStorage takes no arguments");
    return Format{
        .write = [](Destination& destination,
                    const Schema& columns) { return std::make_unique<JsonWriter>(destination, columns); },
        .sideFiles = [](const Schema& columns) { return schemaFilesOf(columns, '\t'); },
        .writesNames = true};
}

} // namespace

QList<StorageFunction> jsonStorage() {
    return {{"org.apache.pig.builtin.JsonStorage", true, configureJsonStorage}};
}

} // namespace pigscope::storage
