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

private:
    void watch() { m_watcher.watch(document.outline().imports.lookedAt); }

    FileWatcher m_watcher;
};

} // namespace

Feature* newWatchingImports(Workspace& workspace) {
    return new WatchingImports(workspace);
}

} // namespace pigscope
