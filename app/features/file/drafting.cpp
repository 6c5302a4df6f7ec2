#include "app/document/drafts.h"
#include "app/workspace/feature.h"

#include <QFileInfo>

namespace pigscope {
namespace {

/// Keeps a copy of unsaved edits, which the next start brings back if this one ends without a goodbye.
class Drafting : public Feature {
public:
    explicit Drafting(Workspace& tab) : Feature(tab) {
        m_soon.setSingleShot(true);
        m_soon.setInterval(400);
        connect(&m_soon, &QTimer::timeout, this, [this] { keep(); });
        connect(&document, &Document::fileChanged, this, [this] { keep(); });
        connect(&document, &Document::textChanged, this, [this] {
            if (!m_soon.isActive())
                m_soon.start();
        });
        keep();
    }

private:
    void keep() {
        if (!document.isModified())
            return m_file.reset();
        if (!m_file)
            m_file.emplace(workspace.surroundings().draftsFolder);
        const QString path =
            document.isOnDisk() ? QFileInfo(document.path()).absoluteFilePath() : document.path();
        const Draft draft{{path.isEmpty() ? document.source().name : path, document.source().text},
                          path,
                          document.isInConflict() ? std::nullopt : std::optional(document.savedText())};
        if (const Result<void> written = m_file->write(draft); !written)
            emit workspace.reported("Your edits would not survive a crash: " + written.error().message);
    }

    QTimer m_soon;
    std::optional<DraftFile> m_file;
};

} // namespace

Feature* newDrafting(Workspace& workspace) {
    return new Drafting(workspace);
}

} // namespace pigscope
