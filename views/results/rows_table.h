#pragma once

#include "core/inspect/step_run.h"
#include "views/picture/picture.h"

namespace pigscope {

/// Some rows under a title: an output, those that differ, or a sample.
struct RowsTable {
    enum class Mark { Lost, Extra };

    QString title;
    /// Columns without a name go by their position.
    QStringList columns;
    TextRows rows;
    /// One for each row, in a table of differences.
    QList<Mark> marks;
};

/// First what differs in each output. An output that both plans gave alike comes once, and any other for
/// each plan.
QList<RowsTable> tablesOf(const StepRun& run, const Sided<QString>& names);
/// The first rows out of an operator, or along an edge. Unset where none were counted.
std::optional<RowsTable> sampleAt(const Spot& spot, const Plan& plan, const Counters& counters);

} // namespace pigscope
