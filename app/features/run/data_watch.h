#pragma once

#include "core/exec/data_source.h"
#include "views/latest_job.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>

namespace pigscope {

/// The files that some plans load, as they were at one moment.
struct DataStamp {
    QList<Plan> plans;
    DataSource data;
    /// The size of each, and when it was last written.
    QMap<QString, std::pair<qint64, QDateTime>> files;
};

/// It looks at the disk, and belongs on a worker thread.
DataStamp stampOf(const QList<Plan>& plans, const DataSource& data);

/// Tells when a file that a run has read is written or removed, or when another joins them.
class DataWatch : public QObject {
public:
    explicit DataWatch(std::function<void()> onChange);

    void watch(const DataStamp& stamp);
    void stop();

private:
    void check();

    std::function<void()> m_onChange;
    std::optional<DataStamp> m_stamp;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    LatestJob<DataStamp> m_job;
};

} // namespace pigscope
