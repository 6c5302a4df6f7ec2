#include "views/picture/overlay.h"

#include "core/advice/finding.h"
#include "core/base/wording.h"
#include "views/picture/shown_ids.h"

namespace pigscope {

qint64 Figures::leastCostlyRows() const {
    return costliest.isEmpty()
               ? std::numeric_limits<qint64>::max()
               : std::max(fewestCostlyRows, stages.value(costliest).peakRowsHeld.value_or(0) / 2);
}

QString Figures::rowsText(qint64 count) const {
    return (isStale ? "was " : "") + counted(count, basis == Basis::MadeUpRows ? "made-up row" : "row");
}

qint64 Figures::mostRowsMoved() const {
    qint64 most = 0;
    for (auto each = rows.cbegin(); each != rows.cend(); ++each)
        most = std::max(most, each.key().edgeTo.isEmpty() ? 0 : each->rows);
    for (const StageFigures& stage : stages)
        most = std::max(most, stage.rowsShuffled.value_or(0));
    return basis == Basis::MadeUpRows || isStale ? 0 : most;
}

qreal flowWidth(qint64 rows, qint64 most) {
    // By the root, so that a hundredth of the rows can still be told from none.
    const qreal share = most > 0 ? std::min(static_cast<qreal>(rows) / static_cast<qreal>(most), 1.0) : 0;
    return most > 0 ? 1.4 + 16.6 * std::sqrt(share) : 0;
}

QList<Remark> remarksOf(const advice::Finding& finding) {
    const Alert alert = finding.severity == advice::Severity::Note      ? Alert::Note
                        : finding.severity == advice::Severity::Warning ? Alert::Warning
                                                                        : Alert::Error;
    QHash<StageId, Remark> remarks;
    for (const Evidence& each : finding.evidence) {
        // What goes wrong with an edge's rows does so where they arrive.
        const StageId stage = each.edgeTo.isEmpty() ? each.stage : each.edgeTo;
        if (!remarks.contains(stage))
            remarks[stage] = {{stage, each.op}, alert, finding.title};
    }
    return remarks.values();
}

Figures alignedWithFirst(const Figures& ofSecond, const Comparison& twoPlans) {
    const ShownIds ids(twoPlans);
    Figures aligned{.basis = ofSecond.basis, .costliest = ids.of(ofSecond.costliest), .cost = ofSecond.cost};
    for (auto each = ofSecond.stages.cbegin(); each != ofSecond.stages.cend(); ++each)
        aligned.stages[ids.of(each.key())] = *each;
    for (auto each = ofSecond.rows.cbegin(); each != ofSecond.rows.cend(); ++each)
        aligned.rows[ids.of(each.key())] = *each;
    return aligned;
}

} // namespace pigscope
