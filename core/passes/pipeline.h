#pragma once

#include "core/passes/pass.h"

namespace pigscope {

class LogicalPass;

const LogicalPass& constantFolding();
const LogicalPass& filterPushdown();
const LogicalPass& flattenPushdown();
const LogicalPass& columnPruning();
const LogicalPass& forEachMerging();
const LogicalPass& limitPushdown();

const Pass& unionRoundRobin();
const Pass& orderStreaming();
const Pass& combiner();
const Pass& secondaryKey();
const Pass& joinStreaming();
const Pass& multiQuery();
const Pass& accumulator();
const Pass& unionElimination();

/// Each list is in the order in which the passes run.
const QList<const LogicalPass*>& logicalPasses();
const QList<const Pass*>& stagePasses();
const QList<const Pass*>& allPasses();

QStringList passIds();
const Pass* findPass(const QString& id);
const Criterion* findCriterion(const QString& id);

} // namespace pigscope
