#pragma once

#include "core/inspect/comparison.h"
#include "views/picture/picture.h"

/// What is laid over a plan: the figures of a run, and the marks of its problems.
namespace pigscope {

namespace advice {
struct Finding;
} // namespace advice

/// Fewer rows of one key cost nothing to hold.
constexpr qint64 fewestCostlyRows = 100;

struct RowCount {
    qint64 rows = 0;
    /// Of an edge whose rows were counted only as they were sent.
    bool isBeforeCombiner = false;
};

struct StageFigures {
    /// "6 maps, 4 reducers".
    QString tasks;
    /// What else a log says of it.
    QStringList lines;
    bool hasFailed = false;
    std::optional<qint64> rowsShuffled;
    /// The most that its Package held for one key.
    std::optional<qint64> peakRowsHeld;
    /// The key that has the most rows, and its rows in each input.
    QString hottestKey;
    QList<qint64> hottestRows;
};

struct Figures {
    enum class Basis { AllRows, Sample, MadeUpRows };

    QHash<StageId, StageFigures> stages;
    /// Out of operators, and along edges.
    QHash<Spot, RowCount> rows;
    Basis basis = Basis::AllRows;
    /// The script has been edited since they were counted.
    bool isStale = false;
    /// Where to look first, if anywhere, and why: "holds the most".
    StageId costliest;
    QString cost;

    /// An input that was held whole is costly from this many rows on.
    [[nodiscard]] qint64 leastCostlyRows() const;
    /// "1,234 rows", "3 made-up rows", "was 5 rows".
    [[nodiscard]] QString rowsText(qint64 count) const;
    /// 0 unless the rows are real.
    [[nodiscard]] qint64 mostRowsMoved() const;
};

/// Of a link or a lane with these rows, in a picture whose widest has `most`.
qreal flowWidth(qint64 rows, qint64 most);

/// A problem's mark on a stage or an operator.
struct Remark {
    Spot spot;
    Alert alert = Alert::Warning;
    QString text;
};

/// One in each stage that has evidence of the finding.
QList<Remark> remarksOf(const advice::Finding& finding);

/// Of two plans, the picture shows the second under the ids of the first. This takes the figures of a run of
/// the second, which go by its own ids, to the picture's.
Figures alignedWithFirst(const Figures& ofSecond, const Comparison& twoPlans);

} // namespace pigscope
