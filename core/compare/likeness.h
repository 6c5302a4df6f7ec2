#pragma once

#include "core/plan/plan.h"

#include <QMap>

/// What it takes for two parts of two plans to do the same, when Pig names them anew on each run.
namespace pigscope {

/// Pig's line for the operator, with its temporary paths and its made-up aliases blanked out.
QString stableSpelling(const Operator& op);

/// Whether its nested plans are expressions that Pig prints. Those of a Package or a PreCombine are known in
/// some plans only, so they count as facts.
bool hasExpressions(const Operator& op);
/// The same with its nested plans, but neither its inputs nor its branches.
QString essenceOf(const Operator& op);
/// Of one nested plan, from its last operator up.
QString essenceOfTree(const Operator& leaf);

/// What is known of something beyond what Pig prints, by name: "count" and "10".
using KnownFacts = QMap<QString, QString>;
KnownFacts factsOf(const Operator& op);
KnownFacts factsOf(const Stage& stage);
KnownFacts factsOf(const Edge& edge);

/// "count 5 → 10", for each fact that both know and that differs. What one does not know is no difference.
QStringList changesBetween(const KnownFacts& before, const KnownFacts& after);

bool doTheSame(const Operator& left, const Operator& right);

} // namespace pigscope
