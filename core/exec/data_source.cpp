#include "core/exec/data_source.h"

#include "core/base/wording.h"
#include "core/exec/files/storage_format.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace pigscope {
namespace {

/// Cuts at the commas that are outside braces.
QStringList alternativesIn(const QString& text) {
    QStringList parts = {QString()};
    int depth = 0;
    for (const QChar character : text) {
        depth += character == '{' ? 1 : character == '}' ? -1 : 0;
        if (character == ',' && depth == 0)
            parts << QString();
        else
            parts.last() += character;
    }
    return parts;
}

/// `{a,b}.tsv` is `a.tsv` and `b.tsv`. It gives nothing if there would be more than any real path has.
QStringList withBracesExpanded(const QString& path) {
    static const QRegularExpression innermost(R"(\{([^{}]*)\})");
    constexpr qsizetype mostPaths = 10'000;
    QStringList paths = {path};
    for (qsizetype at = 0; at < paths.size();) {
        const QRegularExpressionMatch braces = innermost.match(paths[at]);
        if (!braces.hasMatch()) {
            ++at;
            continue;
        }
        const QString pattern = paths.takeAt(at);
        for (const QString& choice : braces.captured(1).split(','))
            paths << QString(pattern).replace(braces.capturedStart(), braces.capturedLength(), choice);
        if (paths.size() > mostPaths)
            return {};
    }
    return paths;
}

/// Hadoop skips the names that start with `_` or `.`, such as `_SUCCESS`.
QStringList visibleEntries(const QString& folder, const QString& pattern) {
    QStringList entries;
    const QDir directory(folder);
    const auto filter = QDir::AllEntries | QDir::NoDotAndDotDot | QDir::CaseSensitive;
    for (const QString& name :
         directory.entryList({QString(pattern).replace("[^", "[!")}, filter, QDir::Name)) {
        if (!name.startsWith('_'))
            entries << directory.filePath(name);
    }
    return entries;
}

QStringList globMatches(const QString& folder, const QStringList& segments) {
    static const QRegularExpression wildcard(R"([*?\[])");
    QStringList matches = {folder};
    for (const QString& segment : segments) {
        QStringList deeper;
        for (const QString& parent : std::as_const(matches)) {
            if (const QString path = QDir(parent).filePath(segment); QFileInfo::exists(path))
                deeper << path;
            else if (segment.contains(wildcard))
                deeper << visibleEntries(parent, segment);
        }
        matches = deeper;
    }
    return matches;
}

/// What the path matches from `folder`, or from the root if it is absolute, or else what its longest tail does.
QStringList longestTailMatches(const QString& path, const QString& folder, bool allowTails) {
    const QString local = exec::withoutScheme(path);
    const bool isAbsolute = local.startsWith('/') && (local == path || path.startsWith("file:"));
    for (qsizetype dropped = isAbsolute ? -1 : 0; dropped <= (allowTails ? local.count('/') : 0); ++dropped) {
        QStringList matches;
        for (const QString& expanded : withBracesExpanded(local)) {
            const QStringList segments =
                expanded.split('/', Qt::SkipEmptyParts).mid(std::max<qsizetype>(dropped, 0));
            // A tail of wildcards alone would match whatever happens to be in the folder.
            if (!segments.isEmpty() && !(dropped > 0 && segments.first() == "*"))
                matches << globMatches(dropped < 0 ? "/" : folder, segments);
        }
        matches.removeDuplicates();
        matches.sort();
        if (!matches.isEmpty())
            return matches;
    }
    return {};
}

Result<void> addFilesUnder(const QString& path, QSet<QString> ancestors, QList<InputFile>& files) {
    const QFileInfo info(path);
    if (!info.isReadable() || !(info.isFile() || info.isDir()))
        return failure({}, phrase("%1 is not a file that can be read", path));
    if (info.isFile()) {
        if (exec::namesCompressedFile(path))
            return failure(
                {}, phrase("%1 is compressed, and Pigscope reads only plain text; unpack it first", path));
        files << InputFile{QDir::cleanPath(path), info.size()};
        return {};
    }
    if (ancestors.contains(info.canonicalFilePath()))
        return {};
    ancestors << info.canonicalFilePath();
    for (const QString& entry : visibleEntries(path, "*")) {
        if (Result<void> added = addFilesUnder(entry, ancestors, files); !added)
            return added;
    }
    return {};
}

} // namespace

Result<QList<InputFile>> findInputFiles(const QString& loadPath, const DataSource& data) {
    const QString folder = data.folder.isEmpty() ? "." : data.folder;
    const bool replaced = data.replacements.contains(loadPath);
    QList<InputFile> files;
    for (const QString& path : replaced ? QStringList{data.replacements[loadPath]} : alternativesIn(loadPath)) {
        const QStringList matches = replaced && QFileInfo(path).isAbsolute() && QFileInfo::exists(path)
                                        ? QStringList{path}
                                        : longestTailMatches(path, folder, !replaced);
        if (matches.isEmpty()) {
            return failure({}, replaced ? phrase("there is no file %1", path)
                                        : phrase("neither %1 nor a tail of it is in %2", inQuotes(path),
                                                 QDir(folder).absolutePath()));
        }
        for (const QString& match : matches) {
            if (const Result<void> added = addFilesUnder(match, {}, files); !added)
                return tl::make_unexpected(added.error());
        }
    }
    return files;
}

QList<LoadResolution> resolveLoads(const Plan& plan, const DataSource& data) {
    const exec::StoreIndex stores(plan);
    QList<LoadResolution> loads;
    QSet<QString> seen;
    for (const Stage* stage : plan.stages()) {
        for (const Operator* op : operatorsOfKind<ops::Load>(*stage)) {
            const QString& path = op->as<ops::Load>()->path;
            if (seen.contains(path) || !stores.writersOf(path, stage->id).isEmpty())
                continue;
            seen << path;
            loads << LoadResolution{path, op->alias, op->source, findInputFiles(path, data)};
        }
    }
    return loads;
}

} // namespace pigscope
