#pragma once

#include "core/plan/plan.h"

namespace pigscope {

/// A short line that says what an operator does: `Load web.tsv`, `Filter secs > 10`, `Rearrange by url`.
QString label(const Plan& plan, const Stage& stage, const Operator& op);

/// The same for the combiner on a Tez edge: `Combine: COUNT, SUM`.
QString label(const Combiner& combiner);

/// The last part of a path. Pig's temporary files are "temp file".
QString fileName(const QString& path);

} // namespace pigscope
