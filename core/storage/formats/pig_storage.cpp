// PigStorage(delimiter, options): delimited text, with its columns perhaps in a file beside it.

#include "core/base/wording.h"
#include "core/storage/delimited.h"
#include "core/storage/schema_file.h"
#include "core/values/function_spec.h"
#include "core/values/parsing.h"
#include "core/values/value_text.h"

#include <QFileInfo>

namespace pigscope::storage {
namespace {

struct PigStorageOptions {
    /// What goes before the fields of each row.
    enum class Tag { None, FileName, Path };

    char delimiter = '\t';
    bool needsSchema = false;
    bool ignoresSchema = false;
    Tag tag = Tag::None;
};

/// One character, or with a backslash that is still there `\t`, `\x` and hexadecimal, or `\u` and decimal
/// digits.
std::optional<char> delimiterNamed(const QString& text) {
    if (text.size() == 1)
        return static_cast<char>(text.at(0).unicode());
    if (text.startsWith("\\t"))
        return '\t';
    bool isCode = text.startsWith("\\x") || text.startsWith("\\u");
    const int code = isCode ? text.sliced(2).toInt(&isCode, text[1] == 'x' ? 16 : 10) : 0;
    return isCode ? std::optional(static_cast<char>(code)) : std::nullopt;
}

Result<PigStorageOptions> optionsIn(const QStringList& arguments) {
    if (arguments.size() > 2)
        return failure(
            {},
            "PigStorage takes a delimiter and one text of options, as in PigStorage(',', '-tagFile -schema')");
    const std::optional<char> delimiter = delimiterNamed(unescaped(arguments.value(0, "\t")));
    if (!delimiter)
        return failure(
            {}, phrase("PigStorage's delimiter must be one byte, and %1 is not", inQuotes(arguments.first())));
    PigStorageOptions options{*delimiter};
    for (const QString& word : arguments.value(1).split(' ')) {
        const QString name = word.mid(word.startsWith("--") ? 2 : 1);
        if (!word.startsWith('-') || name.isEmpty() || name.startsWith("overwrite"))
            continue;
        if (name == "schema")
            options.needsSchema = true;
        else if (name == "noschema")
            options.ignoresSchema = true;
        else if (name == "tagFile" || name == "tagsource")
            options.tag = PigStorageOptions::Tag::FileName;
        else if (name != "tagPath")
            return failure({}, phrase("PigStorage has no option %1", inQuotes(word)));
        else if (options.tag == PigStorageOptions::Tag::None)
            options.tag = PigStorageOptions::Tag::Path;
    }
    return options;
}

/// Without `-schema`, Pig passes over a file that it cannot read. With it, the file may be where the data is.
Result<std::optional<Schema>> storedColumns(const PigStorageOptions& options, const SideFiles& sideFiles) {
    const std::optional<Result<SourceText>> file =
        options.ignoresSchema ? std::nullopt : sideFiles(schemaFileName);
    if (!file)
        return options.needsSchema && !options.ignoresSchema ? std::nullopt : std::optional(Schema());
    Result<Schema> columns = file->and_then(readSchemaFile);
    if (!columns)
        return options.needsSchema ? Result<std::optional<Schema>>(tl::make_unexpected(columns.error()))
                                   : Schema();
    if (options.tag != PigStorageOptions::Tag::None)
        columns->prepend({options.tag == PigStorageOptions::Tag::Path ? "INPUT_FILE_PATH" : "INPUT_FILE_NAME",
                          DataType::CharArray});
    return *columns;
}

/// As a script would write it.
QString delimiterText(char delimiter) {
    if (delimiter == '\t')
        return "'\\t'";
    return delimiter >= ' '
               ? phrase("'%1'", QString(QChar::fromLatin1(delimiter)))
               : phrase("'\\u%1'", QString::number(static_cast<uchar>(delimiter), 16).rightJustified(4, '0'));
}

/// Of a file's first line, if it is one field.
std::optional<Doubt> delimiterDoubt(Bytes line, char delimiter) {
    for (const char other : {'\t', '\x01', '|', ';', ',', ' '}) {
        if (line.find(other) != Bytes::npos) {
            return Doubt{Doubt::Kind::Delimiter, 0,
                         phrase("this line has no %1, so it is one field and the other columns are null. If "
                                "that is the wrong delimiter, load it USING PigStorage(%2).",
                                delimiterText(delimiter), delimiterText(other))};
        }
    }
    return std::nullopt;
}

class PigStorageReader final : public RowReader {
public:
    PigStorageReader(Input input, const PigStorageOptions& options, const ReadRequest& request)
        : m_doubt(input.doubt), m_delimiter(options.delimiter), m_columns(request.columns),
          m_tag(tagOf(input.split, options.tag)),
          m_doubtsNextLine(m_doubt && request.usesSeveralColumns && input.split.start == 0),
          m_fields(std::move(input), options.delimiter) {
        if (request.requiredFields)
            m_required.emplace(request.requiredFields->begin(), request.requiredFields->end());
    }

    bool next(LoadedRow& loaded) override {
        if (!m_fields.next(loaded))
            return false;
        if (m_doubtsNextLine) [[unlikely]]
            examineFirstLine(loaded.row);
        if (m_tag)
            addTag(bytesOf(*m_tag), loaded);
        if (!m_columns.isEmpty())
            convert(loaded);
        else if (m_required)
            loaded.row = pruned(loaded.row, *m_required, m_row);
        return true;
    }

private:
    static std::optional<QByteArray> tagOf(const FileSplit& split, PigStorageOptions::Tag tag) {
        if (tag == PigStorageOptions::Tag::None)
            return std::nullopt;
        const QFileInfo file(*split.path);
        return (tag == PigStorageOptions::Tag::Path ? "file:" + file.absoluteFilePath() : file.fileName())
            .toUtf8();
    }

    void examineFirstLine(Row row) {
        m_doubtsNextLine = false;
        if (const std::optional<Doubt> doubt =
                row.size() == 1 ? delimiterDoubt(row.front().text(), m_delimiter) : std::nullopt)
            m_doubt(*doubt);
    }

    void addTag(Bytes tag, LoadedRow& loaded) {
        m_tagged.assign(1, Value::byteArray(tag));
        m_tagged.insert(m_tagged.end(), loaded.row.begin(), loaded.row.end());
        loaded.row = m_tagged;
        ++loaded.fieldCount;
    }

    /// With a schema each row has just its columns, of their types.
    void convert(LoadedRow& loaded) {
        m_arena.clear();
        m_row.resize(m_required ? m_required->size() : static_cast<size_t>(m_columns.size()));
        for (size_t at = 0; at < m_row.size(); ++at) {
            const auto column = static_cast<qsizetype>(m_required ? (*m_required)[at] : static_cast<int>(at));
            const Value text =
                column < m_columns.size() ? fieldOf(loaded.row, static_cast<size_t>(column)) : Value();
            m_row[at] = text.isNull() ? text : parseValue(text.text(), m_columns.at(column), m_arena);
            if (m_row[at].isNull() && !text.isNull() && m_doubt) [[unlikely]] {
                std::exchange(m_doubt, nullptr)({Doubt::Kind::Value, loaded.offset,
                                                 phrase("%1 did not convert to %2, the type that %3 gives it, "
                                                        "and became null; this is the first such value.",
                                                        inQuotes(oneLine(textOf(text), 40)),
                                                        typeText(m_columns.at(column)), schemaFileName)});
            }
        }
        loaded.row = m_row;
    }

    std::function<void(const Doubt&)> m_doubt;
    char m_delimiter;
    Schema m_columns;
    std::optional<QByteArray> m_tag;
    bool m_doubtsNextLine;
    DelimitedReader m_fields;
    std::optional<std::vector<int>> m_required;
    std::vector<Value> m_tagged;
    std::vector<Value> m_row;
    Arena m_arena;
};

Format formatWith(const PigStorageOptions& options) {
    Format format{.delimiter = options.delimiter, .skipsColumns = true};
    format.columns = [options](const SideFiles& files) { return storedColumns(options, files); };
    format.read = [options](Input input, const ReadRequest& request) {
        return std::make_unique<PigStorageReader>(std::move(input), options, request);
    };
    format.write = [options](Destination& destination, const Schema&) {
        return delimitedWriter(destination, options.delimiter);
    };
    if (options.needsSchema)
        format.sideFiles = [options](const Schema& columns) {
            return schemaFilesOf(columns, options.delimiter);
        };
    return format;
}

} // namespace

QList<StorageFunction> pigStorage() {
    return {{"org.apache.pig.builtin.PigStorage",
             true,
             [](const QStringList& arguments) { return optionsIn(arguments).map(formatWith); },
             {Ability::OrdersSplits}}};
}

} // namespace pigscope::storage
