#pragma once

#include "core/exec/tasks/task.h"

namespace pigscope::exec {

/// Gets each task's tally, in the order of the tasks and not of their ends.
using TallyReceiver = std::function<void(const Phase&, const Tally&)>;

/// Runs the phases wave by wave, the tasks of a wave side by side. The first task that fails stops the others.
void runPhases(const std::vector<Phase>& phases, Dataflow& flow, RunResources& resources, TraceRecorder* trace,
               const TallyReceiver& receive);

} // namespace pigscope::exec
