#pragma once

#include "core/values/function_spec.h"

#include <optional>

/// What Pigscope knows of Pig's functions. A class is found as Pig finds it: by its full name, or by its short
/// name if Pig imports its package. Letter case counts.
namespace pigscope::functions {

/// Which part of an algebraic function is called: `COUNT`, or `COUNT$Initial` and so on.
enum class Part {
    Whole,
    Initial,
    Intermediate,
    Final,
    /// In place of Initial where a bag comes in batches: it takes any number of rows. No plan shows it.
    Batch,
};

/// Whether a script can call it without registering anything.
bool isBuiltin(const QString& className);
/// The builtin that a name differs from only in letter case and underscores. Empty if there is none.
QString builtinSpelledLike(const QString& name);

/// The function that a class is a variant or a part of: `SUM` for `LongSum$Final`. Empty if it is not Pig's.
QString builtinName(const FunctionSpec& function);
/// The name to show for any function.
QString displayName(const FunctionSpec& function);

/// Whether a combiner can compute it in parts. Nothing for a function that is not Pig's own.
std::optional<bool> isAlgebraic(const FunctionSpec& function);
/// Whether Pig can feed it a bag in batches. Nothing for a function that is not Pig's own.
/// In a run, such a function reads its bag once, front to back.
std::optional<bool> isAccumulative(const FunctionSpec& function);
/// False for a builtin that does more than map its arguments to a result, so that a call must not be moved.
bool isPure(const FunctionSpec& function);

/// Whether Pig may compute a call with constant arguments while it plans.
bool mayRunWhilePlanning(const FunctionSpec& function);

/// The class that computes one part of an algebraic function.
FunctionSpec partOf(FunctionSpec function, Part part);

} // namespace pigscope::functions
