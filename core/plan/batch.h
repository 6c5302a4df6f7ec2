#pragma once

#include "core/base/diagnostic.h"

#include <QMap>

namespace pigscope {

/// The STOREs that Pig plans and runs together. It waits with them until a command needs their files, and the
/// next batch starts again from the LOADs.
struct Batch {
    /// That command's name, such as `rmf` or `DUMP`. Empty for the end of the script.
    QString endedBy;
    SourceLocation source;
    /// What the commands before the next batch do to the paths that were stored so far: where each then is, or
    /// nothing if it is removed.
    QMap<QString, QString> relocated;
};

/// "rmf on line 4", or "the end of the script".
QString endOf(const Batch& batch);

/// Moves and drops the entries of a map by clean path, as the commands after the batch do to the files.
template <typename Map>
void relocate(Map& byPath, const Batch& batch) {
    Map moved;
    for (const auto& [from, to] : batch.relocated.asKeyValueRange()) {
        const auto entry = byPath.take(from);
        if (!to.isEmpty())
            moved.insert(to, entry);
    }
    byPath.insert(moved);
}

} // namespace pigscope
