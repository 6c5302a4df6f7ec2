#pragma once

#include "core/plan/operator.h"

namespace pigscope {

/// What a kind of operator does, in a sentence for someone who knows SQL.
struct Purpose {
    QString name;
    QString sentence;
};

QList<Purpose> allPurposes();
/// Empty for an expression, and for an operator that Pigscope does not know.
QString purposeOf(const Operator& op);

} // namespace pigscope
