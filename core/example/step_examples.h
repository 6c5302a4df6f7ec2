#pragma once

#include "core/example/example_data.h"
#include "core/exec/blockers.h"
#include "core/inspect/comparison.h"

namespace pigscope {

/// What a run does about the data and the code that it lacks.
enum class RunMode {
    /// It does not start.
    Whole,
    ExampleData,
    /// It leaves out the stores that need them.
    Unblocked,
};

/// The same data for every step of a trace, or else data for the two plans that are compared.
ExampleData exampleDataFor(const Comparison& step, const Trace& trace, const DataSource& data);

/// Of the first of the step's plans that has blockers.
Readiness readinessOf(const Comparison& step, const DataSource& data);

} // namespace pigscope
