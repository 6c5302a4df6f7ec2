#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace pigscope {

/// Tells when one of some files is written, replaced, removed or created.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// These and no others. A file that is replaced ends its watch, so call this again after `changed`.
    void watch(const QStringList& paths);

signals:
    void changed();

private:
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    QStringList m_paths;
};

} // namespace pigscope
