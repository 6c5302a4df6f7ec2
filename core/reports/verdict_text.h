#pragma once

#include "core/passes/driver.h"

/// The words for outcomes that the window, the exports and `check` share.
namespace pigscope {

/// "applied", "applied by Pig", "blocked", "not a join".
QString outcomeText(const Decision& decision);

/// "scope-53 · line 8 · 1 criterion fails".
QString contextLine(const Decision& decision);

/// "2 applied", "1 of 2", "nothing to do".
QString tallyText(const PassRun& run);

/// How a shuffle is keyed, partitioned, sorted and grouped: a line for each. It has a layout if it feeds a join
/// package, and `secondaryKey` is empty if it has none.
QStringList shuffleLines(const std::optional<ShuffleLayout>& shuffle, const QStringList& inputs,
                         const QString& secondaryKey = {});

} // namespace pigscope
