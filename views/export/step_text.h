#pragma once

#include "views/export/export.h"

/// The words around a picture, which every form of export shares.
namespace pigscope {

/// The file's name without its folder, which is the exporter's own business.
QString exportTitle(const ExportRequest& request);

/// "Logical plan", or the engine.
QString sectionTitle(const Comparison& step);
/// "Tez · Union elimination".
QString stepTitle(const Comparison& step);

/// The verdict, or why there is none.
QString stepHeadline(const Comparison& step);

/// "vertices 4 → 3", for each figure that the step changes.
QStringList savingTexts(const Comparison& step);

/// The marks that these panes use, with their meanings.
QList<std::pair<Tone, QString>> legendOf(const Picture& picture, const QList<Side>& sides);

/// The mark as a character, for where it cannot be drawn.
QString markText(Tone tone);

} // namespace pigscope
