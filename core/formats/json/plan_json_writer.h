#pragma once

#include "core/plan/plan.h"

#include <QJsonObject>

namespace pigscope {

/// The plan as `pigscope explain --format json` prints it. docs/json.md describes the keys.
QJsonObject planJson(const Plan& plan);
QByteArray writePlanJson(const Plan& plan);

QJsonObject shuffleJson(const ShuffleLayout& shuffle);

} // namespace pigscope
