#include "app/document/drafts.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace pigscope {

DraftFile::DraftFile(const QString& folder)
    : m_path(QDir(folder).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      m_lock(m_path + ".lock") {}

DraftFile::~DraftFile() {
    QFile::remove(m_path);
}

Result<void> DraftFile::write(const Draft& draft) {
    if (!m_lock.isLocked() && QDir().mkpath(QFileInfo(m_path).path()))
        m_lock.tryLock();
    const QJsonObject json = {{"version", 1},
                              {"name", draft.source.name},
                              {"path", draft.path},
                              {"text", draft.source.text},
                              {"base", draft.base ? QJsonValue(*draft.base) : QJsonValue()}};
    return writeFile(m_path, QJsonDocument(json).toJson());
}

QStringList abandonedDrafts(const QString& folder) {
    QStringList files;
    for (const QFileInfo& file :
         QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        QLockFile lock(file.filePath() + ".lock");
        // Only a dead process makes a lock stale, however old it is.
        lock.setStaleLockTime(0);
        if (lock.tryLock())
            files << file.filePath();
    }
    return files;
}

Result<Draft> readDraft(const QString& file) {
    return readTextFile(file).and_then([](const SourceText& source) -> Result<Draft> {
        const QJsonDocument json = QJsonDocument::fromJson(source.text.toUtf8());
        if (json["version"] != 1 || !json["text"].isString())
            return failure({source.name}, "this holds unsaved edits, in a form that this version cannot read");
        return Draft{{json["name"].toString(), json["text"].toString()},
                     json["path"].toString(),
                     json["base"].isString() ? std::optional(json["base"].toString()) : std::nullopt};
    });
}

} // namespace pigscope
