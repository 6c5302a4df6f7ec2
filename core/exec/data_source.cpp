#include "core/exec/data_source.h"

#include "core/base/wording.h"
#include "core/exec/files/path_lists.h"
#include "core/exec/files/storage_format.h"
#include "core/exec/files/store_index.h"
#include "core/storage/binary/binary_rows.h"
#include "core/storage/compression.h"

#include <QDir>
#include <QSet>

namespace pigscope {
namespace {

QStringList visibleEntries(const QString& folder, const QString& pattern) {
    QStringList entries;
    const QDir directory(folder);
    const auto filter = QDir::AllEntries | QDir::NoDotAndDotDot | QDir::CaseSensitive;
    for (const QString& name :
         directory.entryList({QString(pattern).replace("[^", "[!")}, filter, QDir::Name)) {
        if (!exec::isHiddenName(name))
            entries << directory.filePath(name);
    }
    return entries;
}

QStringList globMatches(const QString& folder, const QStringList& segments) {
    QStringList matches = {folder};
    for (const QString& segment : segments) {
        QStringList deeper;
        for (const QString& parent : std::as_const(matches)) {
            if (const QString path = QDir(parent).filePath(segment); QFileInfo::exists(path))
                deeper << path;
            else if (exec::firstWildcardIn(segment) >= 0)
                deeper << visibleEntries(parent, segment);
        }
        matches = deeper;
    }
    return matches;
}

/// A file or a folder that a path names.
struct Match {
    QString local;
    /// What was cut off the path to find it. Empty where the whole path was found.
    QString dropped;
};

QList<Match> matchesWithout(qsizetype parts, const QString& path, const QString& folder) {
    const QString local = exec::withoutScheme(path);
    QList<Match> matches;
    for (const QString& expanded : exec::withBracesExpanded(local)) {
        const QStringList segments = expanded.split('/', Qt::SkipEmptyParts);
        const QString dropped = folder == "/" || QDir::isRelativePath(local)
                                    ? QString()
                                    : path.chopped(local.size()) + '/' + segments.mid(0, parts).join('/');
        // A tail of wildcards alone would match whatever happens to be in the folder.
        if (parts >= segments.size() || (parts > 0 && segments[parts] == "*"))
            continue;
        for (const QString& match : globMatches(folder, segments.sliced(parts)))
            matches << Match{match, dropped};
    }
    std::ranges::stable_sort(matches, {}, &Match::local);
    return matches;
}

QList<Match> matchesOf(const QString& path, const QString& folder, bool allowTails) {
    const QString local = exec::withoutScheme(path);
    if (local == path && !path.startsWith('/'))
        return matchesWithout(0, path, folder);
    QList<Match> matches =
        local == path || path.startsWith("file:") ? matchesWithout(0, path, "/") : QList<Match>();
    for (qsizetype parts = 0; allowTails && matches.isEmpty() && parts < local.count('/'); ++parts)
        matches = matchesWithout(parts, path, folder);
    return matches;
}

/// The paths of a list, or what the user gave in their place.
QStringList pathsOfLoad(const QString& loadPath, const DataSource& data) {
    return data.replacements.contains(loadPath) ? QStringList{data.replacements[loadPath]}
                                                : exec::alternativesIn(loadPath);
}

QList<Match> matchesOfPart(const QString& path, bool isReplacement, const DataSource& data) {
    if (isReplacement && QFileInfo(path).isAbsolute() && QFileInfo::exists(path))
        return {{path}};
    return matchesOf(path, data.folder.isEmpty() ? "." : data.folder, !isReplacement);
}

Result<void> addFilesUnder(const QString& path, QSet<QString> ancestors, QList<InputFile>& files) {
    const QFileInfo info(path);
    if (!info.isReadable() || !(info.isFile() || info.isDir()))
        return failure({}, phrase("%1 is not a file that can be read", path));
    if (info.isFile()) {
        if (storage::compressionOf(path) == storage::Compression::Unsupported)
            return failure({},
                           phrase("%1 is compressed, and not with gzip, bzip2 or zlib; unpack it first", path));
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

std::optional<Result<SourceText>> sideFileAt(const QString& path, const QString& name) {
    if (name == storage::firstRowName) {
        QList<InputFile> files;
        const auto filled =
            addFilesUnder(path, {}, files)
                ? std::ranges::find_if(files, [](const InputFile& file) { return file.bytes > 0; })
                : files.end();
        return filled == files.end() ? std::nullopt : std::optional(storage::typesOfFirstRow(filled->path));
    }
    const QFileInfo info(path);
    const QString file = (info.isDir() ? QDir(path) : info.dir()).filePath(name);
    return QFileInfo(file).isFile() ? std::optional(readTextFile(QDir::cleanPath(file))) : std::nullopt;
}

tl::unexpected<Diagnostic> askForFile(const QString& loadPath, const QString& why) {
    return tl::make_unexpected(
        Diagnostic{.message = why, .options = {phrase("--input %1=FILE", oneLine(loadPath, 300))}});
}

/// Gives the locations of the plan's own that one of a LOAD's paths takes in.
using StoredMatcher = std::function<QList<exec::StoredMatch>(const QString& path)>;

/// Resolves paths one after another, and then looks for two that have met in one file.
class Resolver {
public:
    explicit Resolver(const DataSource& data) : m_data(data) {}

    void add(const Operator& load, const StoredMatcher& storedAt) {
        m_loads << LoadResolution{load.as<ops::Load>()->path, load.alias, load.source};
        m_loads.last().files = filesOf(m_loads.last(), storedAt);
    }

    QList<LoadResolution> finish() {
        for (const QList<Arrival>& arrivals : std::as_const(m_arrivals)) {
            for (const Arrival& arrival : arrivals) {
                const auto other = std::ranges::find_if(
                    arrivals, [&](const Arrival& each) { return each.dropped != arrival.dropped; });
                if (!arrival.dropped.isEmpty() && other != arrivals.end() && m_loads[arrival.load].files)
                    refuseMeeting(arrival, *other);
            }
        }
        return m_loads;
    }

private:
    /// One way by which a path leads to a file.
    struct Arrival {
        qsizetype load = 0;
        QString dropped;
        QString file;
    };

    Result<QList<InputFile>> filesOf(LoadResolution& load, const StoredMatcher& storedAt) {
        const bool replaced = m_data.replacements.contains(load.path);
        QList<InputFile> files;
        for (const QString& path : pathsOfLoad(load.path, m_data)) {
            const QList<Match> matches = matchesOfPart(path, replaced, m_data);
            if (matches.isEmpty() && (replaced || storedAt(path).isEmpty()))
                return askForFile(load.path, replaced ? phrase("there is no file %1", path) : whyMissing(path));
            if (const Result<void> added = addMatches(matches, load, files); !added)
                return tl::make_unexpected(added.error());
        }
        for (const exec::StoredMatch& stored : replaced ? QList<exec::StoredMatch>() : storedAt(load.path))
            removeFilesUnder(stored.folder, files);
        return files;
    }

    /// What the script stores hides what an earlier run has left at that path.
    void removeFilesUnder(const QString& storedPath, QList<InputFile>& files) const {
        for (const Match& match : matchesOfPart(storedPath, false, m_data)) {
            const QString folder = QDir::cleanPath(match.local) + '/';
            files.removeIf([&](const InputFile& file) { return (file.path + '/').startsWith(folder); });
        }
    }

    Result<void> addMatches(const QList<Match>& matches, LoadResolution& load, QList<InputFile>& files) {
        QString previous;
        for (const Match& match : matches) {
            QList<InputFile> found;
            if (Result<void> added = addFilesUnder(match.local, {}, found); !added)
                return added;
            for (const InputFile& file : std::as_const(found))
                m_arrivals[QFileInfo(file.path).canonicalFilePath()]
                    << Arrival{m_loads.size() - 1, match.dropped, file.path};
            if (std::exchange(previous, match.local) == match.local)
                continue;
            files << found;
            if (!match.dropped.isEmpty())
                load.standIns << QDir::cleanPath(match.local);
        }
        return {};
    }

    [[nodiscard]] QString whyMissing(const QString& path) const {
        if (exec::withBracesExpanded(path).isEmpty())
            return phrase("the braces in %1 give more than the limit of %2 paths", inQuotes(oneLine(path, 60)),
                          exec::maxExpandedPaths);
        return phrase(exec::withoutScheme(path).startsWith('/')
                          ? "there is no %1 in %2, nor a shorter path that ends the same way"
                          : "there is no %1 in %2",
                      inQuotes(path), QDir(m_data.folder).absolutePath());
    }

    void refuseMeeting(const Arrival& arrival, const Arrival& other) {
        LoadResolution& load = m_loads[arrival.load];
        const QString paths = other.load == arrival.load ? "two parts of " + inQuotes(load.path)
                                                         : phrase("both %1 and %2", inQuotes(load.path),
                                                                  inQuotes(m_loads[other.load].path));
        load.standIns.clear();
        load.files = askForFile(load.path, phrase("%1 would be read from %2, so it is not known which that is",
                                                  paths, arrival.file));
    }

    const DataSource& m_data;
    QList<LoadResolution> m_loads;
    QMap<QString, QList<Arrival>> m_arrivals;
};

} // namespace

QList<LoadResolution> resolveLoads(const Plan& plan, const DataSource& data) {
    const exec::StoreIndex stores(plan);
    Resolver resolver(data);
    QSet<QString> seen;
    for (const Stage* stage : plan.stages()) {
        for (const Operator* op : operatorsOfKind<ops::Load>(*stage, Reach::Everything)) {
            const QString& path = op->as<ops::Load>()->path;
            if (seen.contains(path) || stores.coversWhole(path, stage->id))
                continue;
            seen << path;
            resolver.add(*op, [&](const QString& part) { return stores.matchesOf(part, stage->id); });
        }
    }
    return resolver.finish();
}

std::optional<Result<SourceText>> readSideFile(const QString& loadPath, const QString& name,
                                               const DataSource& data) {
    for (const QString& path : pathsOfLoad(loadPath, data)) {
        for (const Match& match : matchesOfPart(path, data.replacements.contains(loadPath), data)) {
            if (std::optional<Result<SourceText>> file = sideFileAt(match.local, name))
                return file;
        }
    }
    if (const QString kept = keptNameOf(loadPath, name); data.keptSideFiles.contains(kept))
        return SourceText{kept, data.keptSideFiles[kept]};
    return std::nullopt;
}

} // namespace pigscope
