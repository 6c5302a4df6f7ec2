#pragma once

#include "core/plan/evidence.h"
#include "core/plan/plan.h"

#include <QHash>

namespace pigscope {

/// What each line of a script has made in a plan.
class LineIndex {
public:
    /// With `only`, it knows of that line alone.
    explicit LineIndex(const Plan& plan, std::optional<int> only = {});

    /// Its operators, or else its stages.
    [[nodiscard]] QList<Evidence> madeBy(const SourceLocation& line) const;

private:
    QHash<int, QList<Evidence>> m_stages;
    QHash<int, QList<Evidence>> m_operators;
};

/// For one line, which needs no index.
QList<Evidence> madeBy(const Plan& plan, const SourceLocation& line);

/// Every line of that file that the location covers.
QList<int> linesOf(const SourceLocation& location, const QString& file);

} // namespace pigscope
