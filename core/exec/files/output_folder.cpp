#include "core/exec/files/output_folder.h"

#include "core/base/wording.h"
#include "core/exec/expressions/context.h"
#include "core/exec/files/storage_format.h"
#include "core/values/run_error.h"

#include <QScopeGuard>

namespace pigscope::exec {
namespace {

bool isTaken(const QString& path) {
    const QFileInfo info(path);
    return info.exists() || info.isSymLink();
}

QString parentOf(const QString& path) {
    return QFileInfo(path).path();
}

} // namespace

QString relativeStorePath(const Operator& store) {
    const QString& path = store.as<ops::Store>()->path;
    const QString relative = QDir::cleanPath("./" + withoutScheme(path));
    if (relative == "." || relative == ".." || relative.startsWith("../") || relative.contains(QChar(0)))
        abortAt(store, phrase("the STORE path %1 is not inside the output folder", inQuotes(oneLine(path))));
    return relative;
}

OutputFolder::OutputFolder(const QString& path, const QList<const Operator*>& stores)
    : m_path(QDir::cleanPath(QDir(path).absolutePath())) {
    for (const Operator* store : stores) {
        m_targets << QDir(m_path).filePath(relativeStorePath(*store));
        checkTarget(*store, m_targets.last());
    }
    auto undo = qScopeGuard([&] { cleanUp(); });
    stage();
    undo.dismiss();
}

OutputFolder::~OutputFolder() {
    cleanUp();
}

void OutputFolder::stage() {
    makeFolder(m_path);
    if (!m_staging.emplace(QDir(m_path).filePath(".pigscope-XXXXXX")).isValid())
        abortRun({}, phrase("cannot write in %1: %2", m_path, m_staging->errorString()));
    for (qsizetype store = 0; store < m_targets.size(); ++store) {
        if (!QDir().mkdir(stagingPath(store)))
            abortRun({}, phrase("cannot write in %1: %2", m_path, qt_error_string()));
    }
}

void OutputFolder::checkTarget(const Operator& store, const QString& target) const {
    if (isTaken(target))
        abortRun(store.source, phrase("%1 already exists, and output is never overwritten", target));
    for (QString parent = parentOf(target); parent != m_path; parent = parentOf(parent)) {
        const QFileInfo info(parent);
        if (info.isSymLink() &&
            !(info.canonicalFilePath() + '/').startsWith(QFileInfo(m_path).canonicalFilePath() + '/'))
            abortAt(store, phrase("%1 is a link that leads out of the output folder", parent));
        if (info.exists() && !info.isDir())
            abortAt(store, phrase("%1 is a file, so nothing can be stored under it", parent));
    }
}

void OutputFolder::makeFolder(const QString& path) {
    if (QFileInfo(path).isDir())
        return;
    makeFolder(parentOf(path));
    if (!QDir().mkdir(path))
        abortRun({}, phrase("cannot make the folder %1: %2", path, qt_error_string()));
    m_madeFolders << path;
}

QString OutputFolder::stagingPath(qsizetype store) const {
    return m_staging.value().filePath(QString::number(store));
}

void OutputFolder::commit() {
    for (qsizetype store = 0; store < m_targets.size(); ++store) {
        const QString& target = m_targets[store];
        if (QFile marker(stagingPath(store) + "/_SUCCESS"); !marker.open(QIODevice::WriteOnly))
            abortRun({}, phrase("cannot write %1: %2", target, marker.errorString()));
        makeFolder(parentOf(target));
        if (isTaken(target) || !QDir().rename(stagingPath(store), target))
            abortRun({}, phrase("cannot move the output to %1, as something has appeared in its way", target));
        m_moved << target;
    }
    m_moved.clear();
    m_madeFolders.clear();
}

void OutputFolder::cleanUp() {
    m_staging.reset();
    for (const QString& target : std::as_const(m_moved))
        QDir(target).removeRecursively();
    while (!m_madeFolders.isEmpty())
        QDir().rmdir(m_madeFolders.takeLast());
}

} // namespace pigscope::exec
