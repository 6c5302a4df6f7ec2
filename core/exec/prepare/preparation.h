#pragma once

#include "core/exec/data_source.h"
#include "core/facts/run_needs.h"

namespace pigscope::exec {

/// The plan with its omitted facts filled in, once nothing in it stands in the way of a run.
CompletePlan prepare(const Plan& plan);

/// The files of each path that the plan loads. A missing one ends the run before it starts.
QHash<QString, QList<InputFile>> locateInputs(const Plan& plan, const DataSource& data);

} // namespace pigscope::exec
