#pragma once

#include "core/inspect/two_plans.h"
#include "views/sidebar/opening_list.h"

namespace pigscope {

/// One thing in which two plans differ, or all of them in sum.
struct DifferenceRow {
    struct Part {
        Tone tone = Tone::Plain;
        QString text;
        /// Where it is in the picture, if anywhere.
        QList<Evidence> evidence;
    };

    ListRow row;
    QString context;
    QList<Saving> figures;
    QList<Part> parts;
    QList<Evidence> evidence;
};

/// First the sum, then what a review asks for, then the stages and edges. `findings` is what `findingsBetween`
/// gives.
QList<DifferenceRow> differenceRowsOf(const Comparison& twoPlans, const QList<Difference>& findings);

} // namespace pigscope
