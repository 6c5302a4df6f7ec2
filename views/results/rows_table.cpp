#include "views/results/rows_table.h"

#include "core/base/wording.h"
#include "core/describe/distinct_labels.h"
#include "core/inspect/history.h"

#include <algorithm>

namespace pigscope {
namespace {

/// "4 rows", "first 20 of 1,300 made-up rows".
QString extentText(qsizetype shown, qint64 all, const Counters& counters) {
    const QString whole = counted(all, counters.isMadeUp ? "made-up row" : "row");
    return shown < all ? phrase("first %1 of %2", quantityText(shown), whole) : whole;
}

RowsTable wholeOutput(const QString& title, const RunOutput& output, const Counters& counters) {
    return {title + " · " + extentText(output.rows.size(), output.rowCount, counters), output.columns,
            output.rows};
}

RowsTable differingRows(const OutputComparison& output) {
    constexpr qint64 mostRepeats = 100;
    RowsTable table{.columns = output.columns};
    QList<DifferingRow> differences = output.differences;
    const auto isLost = [](const DifferingRow& row) { return row.before > row.after; };
    std::stable_partition(differences.begin(), differences.end(), isLost);
    for (const DifferingRow& row : std::as_const(differences)) {
        const qint64 repeats = std::min(std::abs(row.before - row.after), mostRepeats);
        table.rows << TextRows(repeats, row.cells);
        table.marks << QList<RowsTable::Mark>(repeats,
                                              isLost(row) ? RowsTable::Mark::Lost : RowsTable::Mark::Extra);
    }
    const bool isAll = table.rows.size() == output.missing + output.extra;
    table.title = oneLine(output.name, 30) + " · " +
                  (isAll ? QString("what differs") : "first " + counted(table.rows.size(), "difference"));
    return table;
}

} // namespace

QList<RowsTable> tablesOf(const StepRun& run, const Sided<QString>& names) {
    QList<RowsTable> tables;
    QStringList differing;
    for (const OutputComparison& output : run.comparison.value_or(RunComparison()).outputs) {
        if (!output.same()) {
            tables << differingRows(output);
            differing << output.name;
        }
    }
    for (const Side side : bothSides) {
        const RunResult& result = side == Side::Before ? run.before : run.after;
        for (const RunOutput& output : result.outputs) {
            const QString name = oneLine(output.name, 30);
            if (differing.contains(output.name))
                tables << wholeOutput(name + " · " + names[side], output, result.counters);
            else if (side == Side::After)
                tables << wholeOutput(name, output, result.counters);
        }
    }
    return tables;
}

std::optional<RowsTable> sampleAt(const Spot& spot, const Plan& plan, const Counters& counters) {
    const auto titled = [&](const QString& what, qint64 rows, const TextRows& samples) {
        return RowsTable{what + " · " + extentText(samples.size(), rows, counters), {}, samples};
    };
    if (const auto edge = counters.edges.constFind({spot.stage, spot.edgeTo}); edge != counters.edges.cend())
        return titled("Along the edge", edge->rows, edge->samples);
    const Operator* op = findOperator(plan.find(spot.stage), spot.op);
    if (!op || !counters.operators.contains(op->id))
        return std::nullopt;
    const OperatorCounters passed = counters.operators.value(op->id);
    RowsTable table =
        titled("Out of " + inQuotes(oneLine(DistinctLabels({&plan}).of(plan, plan.stage(spot.stage), *op), 24)),
               passed.rows, passed.samples);
    for (const Field& field : op->schema.size() == table.rows.value(0).size() ? op->schema : Schema())
        table.columns << field.name;
    return table;
}

} // namespace pigscope
