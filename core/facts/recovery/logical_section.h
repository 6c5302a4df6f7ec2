#pragma once

#include "core/values/schema.h"

#include <QHash>
#include <QStringList>

namespace pigscope::explain {

enum class LogicalKind { Load, ForEach, Join };

/// What the logical section says of one operator.
struct LogicalRelation {
    Schema schema;
    /// Of a Load whose other columns were pruned.
    std::optional<QList<int>> requiredFields;

    friend bool operator==(const LogicalRelation&, const LogicalRelation&) = default;
};

/// The logical section's relations. They have no ids, so they can be found by alias only.
class LogicalSection {
public:
    explicit LogicalSection(const QStringList& lines);

    /// The one relation that fits. It gives nothing when an alias was reused and that leaves a doubt.
    [[nodiscard]] std::optional<LogicalRelation> find(LogicalKind kind, const QString& alias,
                                                      std::optional<qsizetype> columns = {}) const;

private:
    QHash<std::pair<int, QString>, QList<LogicalRelation>> m_relations;
};

} // namespace pigscope::explain
