#include "app/document/file_watcher.h"

#include <QFileInfo>

namespace pigscope {

FileWatcher::FileWatcher() {
    // Editors write in several steps.
    m_pause.setSingleShot(true);
    m_pause.setInterval(150);
    connect(&m_pause, &QTimer::timeout, this, &FileWatcher::changed);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        const auto hasAppeared = [&](const QString& path) {
            return QFileInfo(path).isFile() && !m_watcher.files().contains(path);
        };
        if (!m_pause.isActive() && std::ranges::any_of(m_paths, hasAppeared))
            m_pause.start();
    });
}

void FileWatcher::watch(const QStringList& paths) {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    m_paths.clear();
    for (const QString& path : paths) {
        const QFileInfo file(path);
        m_paths << file.absoluteFilePath();
        if (file.isFile())
            m_watcher.addPath(file.absoluteFilePath());
        if (QFileInfo::exists(file.absolutePath()))
            m_watcher.addPath(file.absolutePath());
    }
}

} // namespace pigscope
