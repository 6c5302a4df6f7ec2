#pragma once

#include "core/values/function_spec.h"

#include <optional>

/// What Pigscope knows of Pig's functions. A class is found with or without its package, and letter case
/// counts.
namespace pigscope::functions {

/// Whether a combiner can compute it in parts. Nothing for a function that is not Pig's own.
std::optional<bool> isAlgebraic(const FunctionSpec& function);
/// Whether Pig can feed it a bag in batches. Nothing for a function that is not Pig's own.
/// In a run, such a function reads its bag once, front to back.
std::optional<bool> isAccumulative(const FunctionSpec& function);

} // namespace pigscope::functions
