#include "core/exec/files/storage_format.h"

#include "core/base/wording.h"
#include "core/exec/expressions/context.h"
#include "core/plan/file_links.h"
#include "core/plan/graph.h"
#include "core/plan/merge_inputs.h"

#include <QDir>

namespace pigscope::exec {
namespace {

/// One byte: itself, `\t`, `\u0001` or `\x01`.
std::optional<char> delimiterNamed(QString text) {
    if (text.size() > 2 && text.startsWith("\\\\"))
        text.remove(0, 1);
    static const QHash<QString, char> escapes = {{"\\t", '\t'}, {"\\n", '\n'},  {"\\r", '\r'}, {"\\b", '\b'},
                                                 {"\\f", '\f'}, {"\\\\", '\\'}, {"\\'", '\''}};
    if (escapes.contains(text))
        return escapes[text];
    bool isCode = text.startsWith("\\u") || text.startsWith("\\x");
    const uint code = isCode             ? text.sliced(2).toUInt(&isCode, 16)
                      : text.size() == 1 ? text.at(0).unicode()
                                         : 256;
    return (isCode || text.size() == 1) && code < 256 ? std::optional(static_cast<char>(code)) : std::nullopt;
}

StorageFormat delimitedFormat(const Operator& op, const QStringList& arguments) {
    const std::optional<char> delimiter = delimiterNamed(arguments.value(0, "\t"));
    if (!delimiter)
        abortAt(op,
                phrase("PigStorage's delimiter must be one byte, and %1 is not", inQuotes(arguments.first())));
    if (const QString options = arguments.value(1).trimmed(); !options.isEmpty() && options != "-noschema")
        abortAt(op, phrase("Pigscope's PigStorage does not have the option %1", inQuotes(options)));
    return {.delimiter = *delimiter};
}

StorageFormat formatOfFunction(const Operator& op, const FunctionSpec& function) {
    const bool isPigs = !function.className.contains('.') || function.className.startsWith("org.apache.pig.");
    const QString name = isPigs ? function.shortName() : QString();
    if (name == "PigStorage")
        return delimitedFormat(op, function.arguments);
    if (name == "TextLoader" && op.is<ops::Load>())
        return {StorageFormat::Kind::Lines};
    if (name == "InterStorage" || name == "TFileStorage" || name == "SequenceFileInterStorage")
        return {StorageFormat::Kind::Temporary};
    if ((name == "RandomSampleLoader" || name == "PoissonSampleLoader") && function.arguments.size() > 1) {
        QString wrapped = function.arguments.first(function.arguments.size() - 1).join("','");
        StorageFormat format =
            formatOfFunction(op, FunctionSpec::parse(wrapped.replace("\\\\'", "'").replace("\\'", "'")));
        format.sampleSize = std::max(function.arguments.last().toInt(), 1);
        return format;
    }
    abortAt(op, phrase(op.is<ops::Load>() ? "it loads with %1, and Pigscope has only PigStorage and TextLoader"
                                          : "it stores with %1, and Pigscope has only PigStorage",
                       function.className));
}

} // namespace

StorageFormat storageFormatOf(const Operator& loadOrStore) {
    if (makesIndex(loadOrStore) && keyPartsOf(loadOrStore) < loadOrStore.nested.size())
        return storageFormatOf(rootOf(loadOrStore.nested.last()));
    if (makesIndex(loadOrStore))
        abortAt(loadOrStore,
                "plan text does not show the keys or the right input of a merge join; run the script instead");
    const auto* load = loadOrStore.as<ops::Load>();
    return formatOfFunction(loadOrStore, load ? load->function : loadOrStore.as<ops::Store>()->function);
}

bool usesTemporaryFile(const Operator& loadOrStore) {
    return storageFormatOf(loadOrStore).kind == StorageFormat::Kind::Temporary;
}

StoreIndex::StoreIndex(const Plan& plan) : m_plan(plan) {
    for (const Stage* stage : plan.stages()) {
        for (const Operator* store : operatorsOfKind<ops::Store>(*stage))
            m_stays[QDir::cleanPath(store->as<ops::Store>()->path)] << Stay{{stage, store}, stage->batch};
    }
    for (int batch = 0; batch < plan.context().batches.size(); ++batch)
        relocateAfter(batch);
}

void StoreIndex::relocateAfter(int batch) {
    QList<std::pair<QString, PlanStore>> moved;
    for (const auto& [from, to] : m_plan.context().batches[batch].relocated.asKeyValueRange()) {
        for (Stay& stay : m_stays[from]) {
            if (stay.first <= batch && stay.last > batch) {
                stay.last = batch;
                moved.emplace_back(to, stay.store);
            }
        }
    }
    for (const auto& [path, store] : std::as_const(moved)) {
        m_relocated[store.op] = path;
        if (!path.isEmpty())
            m_stays[path] << Stay{store, batch + 1};
    }
}

QList<PlanStore> StoreIndex::writersOf(const QString& path, const StageId& reader) const {
    const QString clean = QDir::cleanPath(path);
    const int batch = m_plan.stage(reader).batch;
    const auto isEarlier = [&](const Stage& writer) {
        return writer.batch < batch || m_plan.edge(writer.id, reader) ||
               (writer.id != reader && descendsFrom(m_plan, reader, writer.id));
    };
    QList<PlanStore> writers;
    for (const Stay& stay : m_stays.value(clean, m_stays.value(clean.section('/', 0, -2)))) {
        if (stay.first <= batch && batch <= stay.last && isEarlier(*stay.store.stage))
            writers << stay.store;
    }
    return writers;
}

QString StoreIndex::finalPathOf(const Operator& store) const {
    return m_relocated.value(&store, store.as<ops::Store>()->path);
}

void StoreIndex::checkReadable(const Operator& load, const Stage& reader) const {
    const QString& path = load.as<ops::Load>()->path;
    if (reader.batch == 0 || !writersOf(path, reader.id).isEmpty())
        return;
    const PathPattern named(QDir::cleanPath(path));
    for (auto stays = m_stays.lowerBound(named.start());
         stays != m_stays.end() && stays.key().startsWith(named.start()); ++stays) {
        for (const Stay& stay : named.partOf(stays.key()).isEmpty() ? QList<Stay>() : stays.value()) {
            if (stay.last < reader.batch && stays.key() == QDir::cleanPath(path))
                abortAt(load, phrase("a command has removed or moved %1 since it was stored", inQuotes(path)));
            if (stay.store.stage->batch < reader.batch && stay.first <= reader.batch &&
                reader.batch <= stay.last)
                abortAt(load,
                        phrase("%1 takes in %2, and Pigscope reads stored rows back only by their own path",
                               inQuotes(path), inQuotes(stays.key())));
        }
    }
}

QString withoutScheme(const QString& path) {
    static const QRegularExpression scheme(R"(^[a-zA-Z][\w+.-]*:(//[^/]*|(?=/)))");
    return QString(path).remove(scheme);
}

bool namesCompressedFile(const QString& path) {
    static const QRegularExpression compressed(R"(\.(gz|bz2?|lzo|lz4|snappy|deflate|zst)/?$)");
    return path.contains(compressed);
}

} // namespace pigscope::exec
