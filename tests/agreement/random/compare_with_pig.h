#pragma once

#include "core/base/diagnostic.h"

#include <QTextStream>

namespace pigscope::test {

struct PigComparison {
    /// Pig's launcher.
    QString pig;
    quint32 seed = 1;
    int count = 100;
    /// Where Pig's answers are kept from one run to the next.
    QString answersFolder;
    /// Where each difference is written as a case.
    QString casesFolder;
    bool shrinks = true;
};

/// Compares Pigscope with Pig on random scripts, and prints the differences and the shares that agree. The
/// result is the number of differences.
Result<qsizetype> compareWithPig(const PigComparison& comparison, QTextStream& report);

} // namespace pigscope::test
