#pragma once

#include <QStringList>

namespace pigscope {

/// The script as Pig's `explain` needs it, with every line where it was. `explain` reads past DUMP and plans
/// only what is stored, so each DUMP becomes the STORE that Pig would make of it. If neither the script nor its
/// `imports` have one or the other, the last alias gets a STORE.
QString explainableScript(const QString& script, const QStringList& imports = {});

} // namespace pigscope
