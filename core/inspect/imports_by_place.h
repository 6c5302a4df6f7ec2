#pragma once

#include "core/inspect/inspection.h"

namespace pigscope {

/// Earlier saved inspections keep each imported file under the place where it was found, seen from the script's
/// folder. This gives each to the IMPORT that led there.
ImportedTexts importsByPath(const QMap<QString, QString>& byPlace, const SourceText& script,
                            const InspectOptions& options);

} // namespace pigscope
