// Piggybank's MultiStorage(parent, key columns, compression, delimiter, drop keys): a folder for each key.

#include "core/base/wording.h"
#include "core/storage/compression.h"
#include "core/storage/delimited.h"
#include "core/storage/java_string.h"
#include "core/values/run_error.h"

#include <QSet>

#include <unordered_map>

namespace pigscope::storage {
namespace {

struct MultiStorageOptions {
    QList<int> keys;
    /// Of every file and folder.
    QString ending;
    char delimiter = '\t';
    bool dropsKeys = false;
};

class MultiWriter final : public RowWriter {
public:
    MultiWriter(Destination& destination, MultiStorageOptions options)
        : m_destination(destination), m_options(std::move(options)) {}

    void write(Row row) override {
        OutputFile& file = fileFor(row);
        if (file.bytes.capacity() == 0)
            m_waiting.push_back(&file);
        const size_t before = file.bytes.size();
        for (size_t column = 0; column < row.size(); ++column) {
            if (m_options.dropsKeys && m_options.keys.contains(static_cast<int>(column)))
                continue;
            appendText(row[column], file.bytes, [&] { file.flushIfFull(); });
            // As in Pig, a key that is dropped from the end leaves its delimiter behind.
            if (column + 1 < row.size())
                file.bytes.append(m_options.delimiter);
        }
        file.bytes.append('\n');
        m_waitingBytes += file.bytes.size() - std::min(before, file.bytes.size());
        flushIfMuchWaits();
    }

private:
    OutputFile& fileFor(Row row) {
        m_arena.clear();
        m_key.clear();
        for (const int column : std::as_const(m_options.keys)) {
            if (static_cast<size_t>(column) >= row.size())
                failJob(phrase("MultiStorage has no column $%1 to name a folder by", column));
            const Bytes text = javaStringOf(row[static_cast<size_t>(column)], m_arena);
            m_key.append(std::to_string(text.size())).append(":").append(text);
        }
        OutputFile*& file = m_files[m_key];
        if (!file)
            file = &m_destination.open(newPathFor(row));
        return *file;
    }

    QString newPathFor(Row row) {
        QStringList names;
        for (const int column : std::as_const(m_options.keys))
            names << javaTextOf(row[static_cast<size_t>(column)]).replace('/', '-');
        if (names.contains("..") || names.first().isEmpty())
            cannotCompute(
                phrase("the key %1 names no folder inside the STORE's", inQuotes(oneLine(names.join('/')))));
        const QString key = names.join('-');
        if (key.contains(':') || key.contains(QChar(0)))
            failJob(phrase("Hadoop takes no file named %1", inQuotes(oneLine(key))));
        const int task = m_destination.taskNumber();
        const QString path = phrase("%1%2/%3-%4,%5%2", names.join(m_options.ending + '/'), m_options.ending,
                                    key, task / 1000, QString::number(task % 1000).rightJustified(3, '0'));
        if (m_paths.contains(path))
            failJob(phrase("two keys differ only in a / for a -, and both name the file %1",
                           inQuotes(oneLine(path))));
        m_paths << path;
        return path;
    }

    /// The files share one allowance, as there may be very many.
    void flushIfMuchWaits() {
        constexpr size_t mostWaitingBytes = size_t{2} << 20;
        if (m_waitingBytes < mostWaitingBytes)
            return;
        for (OutputFile* file : std::exchange(m_waiting, {})) {
            file->flush();
            file->bytes = Buffer();
        }
        m_waitingBytes = 0;
    }

    Destination& m_destination;
    MultiStorageOptions m_options;
    std::unordered_map<std::string, OutputFile*> m_files;
    QSet<QString> m_paths;
    std::vector<OutputFile*> m_waiting;
    size_t m_waitingBytes = 0;
    std::string m_key;
    Arena m_arena;
};

Result<MultiStorageOptions> multiStorageOptions(const QStringList& arguments) {
    if (arguments.size() < 2 || arguments.size() > 5)
        return failure(
            {}, "MultiStorage takes a folder and the position of a key, and then perhaps a compression, a "
                "delimiter and whether to drop the key, as in MultiStorage('out', '0', 'gz', ',', 'true')");
    MultiStorageOptions options{.ending = endingOf(compressionOf('.' + arguments.value(2).toLower())),
                                .dropsKeys = arguments.value(4).toLower() == "true"};
    for (const QString& position : arguments[1].split(',')) {
        bool isNumber = false;
        options.keys << position.toInt(&isNumber);
        if (!isNumber || options.keys.last() < 0 || position != position.trimmed())
            return failure({}, phrase("MultiStorage's keys are positions such as '0' or '1,2', and %1 is none",
                                      inQuotes(oneLine(arguments[1]))));
    }
    return delimiterNamed(arguments.value(3, "\t"), "MultiStorage").map([&](char delimiter) {
        options.delimiter = delimiter;
        return options;
    });
}

Result<Format> configureMultiStorage(const QStringList& arguments) {
    return multiStorageOptions(arguments).map([](const MultiStorageOptions& options) {
        return Format{
            .write = [options](Destination& destination,
                               const Schema&) { return std::make_unique<MultiWriter>(destination, options); },
            .delimiter = options.delimiter,
            .sortsRowsIntoFiles = true};
    });
}

} // namespace

QList<StorageFunction> multiStorage() {
    return {{"org.apache.pig.piggybank.storage.MultiStorage", false, configureMultiStorage}};
}

} // namespace pigscope::storage
