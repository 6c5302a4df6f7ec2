#pragma once

#include "core/formats/logs/run_overlay.h"

#include <QJsonObject>

namespace pigscope {

/// A table of what each vertex of the plan counted, and the rows on the edges where they are known.
QString runFiguresText(const RunFigures& figures, const Plan& plan);
QJsonObject runFiguresJson(const RunFigures& figures, const Plan& plan);

} // namespace pigscope
