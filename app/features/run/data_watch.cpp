#include "app/features/run/data_watch.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace pigscope {

DataStamp stampOf(const QList<Plan>& plans, const DataSource& data) {
    DataStamp stamp{plans, data, {}};
    for (const Plan& plan : plans) {
        for (const LoadResolution& load : resolveLoads(plan, data)) {
            for (const InputFile& file : load.files.value_or(QList<InputFile>()))
                stamp.files[file.path] = {file.bytes, QFileInfo(file.path).lastModified()};
        }
    }
    return stamp;
}

DataWatch::DataWatch(std::function<void()> onChange) : m_onChange(std::move(onChange)) {
    // A file that is still being written is waited for.
    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    connect(&m_pause, &QTimer::timeout, this, &DataWatch::check);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_pause, qOverload<>(&QTimer::start));
    // For the files that are not watched, and for the file systems that tell nothing.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, &m_pause, qOverload<>(&QTimer::start));
}

void DataWatch::watch(const DataStamp& stamp) {
    constexpr qsizetype mostFilesWatched = 200;
    stop();
    m_stamp = stamp;
    QStringList paths = {stamp.data.folder};
    for (const QString& file : stamp.files.keys().mid(0, mostFilesWatched))
        paths << file << QFileInfo(file).path();
    paths.removeDuplicates();
    paths.removeIf([](const QString& path) { return path.startsWith(':') || !QFileInfo::exists(path); });
    if (!paths.isEmpty())
        m_watcher.addPaths(paths);
    // They may have changed since they were stamped.
    m_pause.start();
}

void DataWatch::stop() {
    m_stamp.reset();
    m_job.cancel();
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
}

void DataWatch::check() {
    if (!m_stamp)
        return;
    m_job.start([plans = m_stamp->plans, data = m_stamp->data] { return stampOf(plans, data); },
                [this, before = m_stamp->files](const DataStamp& now) {
                    if (now.files == before)
                        return;
                    watch(now);
                    m_onChange();
                });
}

} // namespace pigscope
