#pragma once

#include "core/base/diagnostic.h"

#include <QMap>
#include <QSet>
#include <QStringList>

/// Plan text, read just far enough to tell whether two plans are the same. It shares no code with the core's
/// reader, so that what that reader drops cannot be dropped from both sides of a comparison.
namespace pigscope::test {

struct PlanOutline {
    struct Line {
        QString text;
        /// Positions among the lines of the stage.
        QList<qsizetype> inputs;
        QList<qsizetype> nested;
    };
    /// A map, combine, reduce or vertex plan.
    struct Section {
        QString title;
        QList<qsizetype> leaves;
    };
    struct Stage {
        bool isGroup = false;
        bool globalSort = false;
        QList<Line> lines;
        QList<Section> sections;
    };

    QMap<QString, Stage> stages;
    QSet<std::pair<QString, QString>> edges;
    /// The lines of a Tez plan that name a missing stage, or a group's members wrongly.
    QStringList staleReferences;
};

Result<PlanOutline> outlineOf(const QString& planText);

/// Matches a path that Pig made up for a file between two stages.
const QRegularExpression& temporaryPath();

} // namespace pigscope::test
