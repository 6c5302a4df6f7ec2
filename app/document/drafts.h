#pragma once

#include "core/base/text_file.h"

#include <QLockFile>

namespace pigscope {

/// Edits of a script that were never saved.
struct Draft {
    SourceText source;
    /// Empty if the script has no file.
    QString path;
    /// What the file held when the edits were made. Unset if it had changed under them by then.
    std::optional<QString> base;
};

/// Keeps one draft on disk for as long as it lives, so that a crash leaves it behind.
class DraftFile {
public:
    explicit DraftFile(const QString& folder);
    Q_DISABLE_COPY_MOVE(DraftFile)
    ~DraftFile();

    Result<void> write(const Draft& draft);

private:
    QString m_path;
    QLockFile m_lock;
};

/// The files of drafts whose program is no longer running.
QStringList abandonedDrafts(const QString& folder);
Result<Draft> readDraft(const QString& file);

} // namespace pigscope
