#include "app/document/file_watcher.h"
#include "app/workspace/feature.h"

namespace pigscope {
namespace {

/// Compiles a script again when a file that it imports changes.
class WatchingImports : public Feature {
public:
    explicit WatchingImports(Workspace& tab) : Feature(tab) {
        connect(&m_watcher, &FileWatcher::changed, &document, &Document::inspectAgain);
        connect(&document, &Document::settled, this, [this] { watch(); });
        watch();
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_listing.isBusy(), "Compiling…");
    }

private:
    void watch() {
        if (!document.isScript() || !document.source().text.contains("import", Qt::CaseInsensitive)) {
            m_listing.cancel();
            return m_watcher.watch({});
        }
        m_listing.start([source = document.source(),
                         options = document.options()] { return importPathsOf(source, options); },
                        [this](const QStringList& paths) { m_watcher.watch(paths); });
    }

    FileWatcher m_watcher;
    LatestJob<QStringList> m_listing;
};

} // namespace

Feature* newWatchingImports(Workspace& workspace) {
    return new WatchingImports(workspace);
}

} // namespace pigscope
