#include "core/reports/local_run_report.h"

#include "core/base/wording.h"

namespace pigscope {
namespace {

QString rowCountText(qint64 rows) {
    return quantityText(rows) + (rows == 1 ? " row" : " rows");
}

/// The first column is aligned left and the others right.
QStringList alignedLines(const QList<QStringList>& table) {
    QList<qsizetype> widths(table.first().size());
    for (const QStringList& row : table)
        std::ranges::transform(row, widths, widths.begin(), [](const QString& cell, qsizetype width) {
            return std::max(cell.size(), width);
        });
    QStringList lines;
    for (const QStringList& row : table) {
        QString line = row.first().leftJustified(widths.first());
        for (qsizetype column = 1; column < row.size(); ++column)
            line += row[column].rightJustified(widths[column] + 3);
        lines << line;
    }
    return lines;
}

QStringList differenceLines(const OutputComparison& output) {
    constexpr qsizetype mostRows = 20;
    QStringList lines;
    qint64 unlisted = output.missing + output.extra;
    for (const DifferingRow& row : output.differences.mid(0, mostRows)) {
        const qint64 times = std::abs(row.after - row.before);
        QStringList cells;
        for (const QString& cell : row.cells)
            cells << oneLine(cell, 200);
        lines << phrase("  %1 (%2)", row.after < row.before ? "-" : "+", cells.join(',')) +
                     (times > 1 ? phrase("  %1 times", quantityText(times)) : "");
        unlisted -= times;
    }
    if (unlisted > 0)
        lines << phrase("  and %1 more", quantityText(unlisted));
    return lines;
}

QStringList counterLines(const Counters& before, const Counters& after) {
    QList<QStringList> table = {{"", "Before", "After"}};
    table << QStringList{"Stages", quantityText(before.stages.size()), quantityText(after.stages.size())};
    for (const Metric& metric : allMetrics()) {
        table << QStringList{metric.title, quantityText(before.total.*metric.value, metric.unit),
                             quantityText(after.total.*metric.value, metric.unit)};
    }
    table << QStringList{"Time elapsed", quantityText(before.elapsedMicroseconds, Metric::Unit::Microseconds),
                         quantityText(after.elapsedMicroseconds, Metric::Unit::Microseconds)};
    return alignedLines(table);
}

QStringList hotKeyLines(const Plan& plan, const Counters& counters) {
    constexpr qsizetype mostKeys = 3;
    QStringList lines;
    for (const Stage* stage : plan.stages()) {
        QStringList keys;
        for (const HotKey& key : counters.stages.value(stage->id).hottestKeys.mid(0, mostKeys))
            keys << phrase("%1 (%2)", key.key.isEmpty() ? "null" : oneLine(key.key, 30),
                           rowCountText(key.rows));
        if (const Operator* package = packageOf(*stage); !keys.isEmpty() && !package->alias.isEmpty())
            lines << phrase(package->isPackage(ops::Packager::Combiner)
                                ? "Hottest keys of %1, after the combiner: %2"
                                : "Hottest keys of %1: %2",
                            inQuotes(package->alias), keys.join(", "));
    }
    return lines;
}

} // namespace

QStringList RunReport::forcedCriteria() const {
    QStringList ids = planBefore().context().forcedCriteria + trace.result().context().forcedCriteria;
    ids.removeDuplicates();
    return ids;
}

QString verdictText(const OutputComparison& output) {
    if (!output.same()) {
        return phrase("Different rows: %1 before and %2 after; %3 missing, %4 extra",
                      quantityText(output.rowsBefore), quantityText(output.rowsAfter),
                      quantityText(output.missing), quantityText(output.extra));
    }
    const QString same = phrase("Same rows (%1)", quantityText(output.rowsAfter));
    return output.rounded == 0
               ? same
               : same + phrase(", but for the last digits of a double in %1", rowCountText(output.rounded));
}

QStringList verdictLines(const RunComparison& comparison) {
    QStringList lines;
    for (const OutputComparison& output : comparison.outputs)
        lines << phrase("%1: %2", oneLine(output.name, 200), verdictText(output)) << differenceLines(output);
    return lines;
}

QString comparisonText(const RunReport& report) {
    const RunComparison& comparison = report.comparison.value();
    QStringList lines;
    if (report.after.counters.isMadeUp || report.before.value().counters.isMadeUp)
        lines << "On example data: the rows and the counters are made up.";
    for (const auto& [side, plan] :
         {std::pair("before", report.planBefore()), {"after", report.trace.result()}}) {
        if (const QStringList& forced = plan.context().forcedCriteria; !forced.isEmpty())
            lines << phrase("The plan %1 is forced: it ignores %2.", QString(side), listed(forced));
    }
    if (!report.otherPlan && std::ranges::none_of(report.trace.decisions(), &Decision::rewrites)) {
        const bool canGoBack =
            std::ranges::count(report.trace.decisions(), Outcome::AlreadyApplied, &Decision::outcome) > 0;
        lines << QString("No pass changed the plan, so both runs are of the same plan.") +
                     (canGoBack ? " Try --reconstruct." : "");
    }
    lines << verdictLines(comparison);
    if (comparison.same() && !report.forcedCriteria().isEmpty())
        lines << "No row went wrong on this data, which does not show that none can.";
    if (!comparison.same() && !report.after.chanceElements.isEmpty())
        lines << phrase("Correct plans may differ too: %1.", report.after.chanceElements.join("; "));
    lines << "" << counterLines(report.before.value().counters, report.after.counters);
    if (const QStringList hot = hotKeyLines(report.trace.result(), report.after.counters); !hot.isEmpty())
        lines << "" << hot;
    return lines.join('\n') + '\n';
}

} // namespace pigscope
