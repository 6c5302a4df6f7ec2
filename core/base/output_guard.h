#pragma once

#include "core/base/diagnostic.h"

#include <QStringList>

namespace pigscope {

/// No output replaces an input, under whatever name or link. Whatever writes a file that the user names asks
/// here first.
Result<void> checkSparesInputs(const QString& output, const QStringList& inputs);

} // namespace pigscope
