#pragma once

#include "core/plan/plan.h"

#include <QRegularExpression>

namespace pigscope {

/// Whether Pig made up this path for a file between two of its own stages.
bool isTemporaryPath(const QString& path);

/// A clean path, in which `*`, `?` and `{a,b}` may stand for several.
class PathPattern {
public:
    explicit PathPattern(const QString& pattern);

    /// What every path that it names begins with.
    [[nodiscard]] const QString& start() const { return m_start; }
    /// The path itself or the folder above it that the pattern names. Empty if it names neither.
    [[nodiscard]] QString partOf(const QString& path) const { return m_expression.match(path).captured(); }

private:
    QString m_start;
    QRegularExpression m_expression;
};

/// An edge for each stage that reads a file that another stores: as a Load, a scalar or a sort's quantiles.
/// Pig prints no edges between MapReduce jobs, and none for a file between two Tez vertices.
QList<Edge> fileLinks(const Plan& plan);

} // namespace pigscope
