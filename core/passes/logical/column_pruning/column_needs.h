#pragma once

#include "core/passes/logical/rewriting.h"

namespace pigscope {

/// A flag for each column of a relation, as it was before any was dropped.
using ColumnSet = QList<bool>;

/// What the stores need of each relation. Every schema must be known.
struct ColumnNeeds {
    /// `order` has each relation after its inputs.
    ColumnNeeds(const LogicalPlan& plan, const QList<RelationId>& order);

    /// What its readers need of a relation.
    QHash<RelationId, ColumnSet> wanted;
    /// What a relation needs of each input.
    QHash<RelationId, QList<ColumnSet>> ofInputs;
};

/// For each column of each LOAD, the keys that are looked up in it. None if it is used in any other way too.
QHash<RelationId, QList<QStringList>> mapKeysNeeded(const LogicalPlan& plan, const QList<RelationId>& order);

} // namespace pigscope
