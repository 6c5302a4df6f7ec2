#pragma once

#include <QStringList>

namespace pigscope::test {

/// "only Pig has “a”" and "only Pigscope has “b” and “c”", where they are so. Order does not count.
QStringList unmatched(QStringList pigs, QStringList ours);

/// The first line in which two texts differ, or nothing.
QString firstDifference(const QString& expected, const QString& actual);

} // namespace pigscope::test
