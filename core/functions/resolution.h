#pragma once

#include "core/base/diagnostic.h"
#include "core/values/function_spec.h"
#include "core/values/schema.h"

namespace pigscope::functions {

/// A call in a script, as Pig's type checker leaves it.
struct Resolution {
    /// The variant that fits the arguments.
    FunctionSpec function;
    /// What each argument is cast to. `Unknown`, or no entry, leaves it as it is.
    QList<DataType> casts;
    /// It has a name only if the function gives its column one.
    Field result;
    std::optional<bool> isAlgebraic;
};

/// Fails where Pig rejects the call. An argument of unknown type fits any parameter. `arguments` is unset for a
/// `*` over rows that have no schema. Of a function that is not Pig's, all stays unknown.
/// With `mayHideSchemas`, what has no schema here may have one in Pig, and is given the benefit of the doubt.
Result<Resolution> resolve(const FunctionSpec& function, const std::optional<Schema>& arguments,
                           bool mayHideSchemas = false);

} // namespace pigscope::functions
