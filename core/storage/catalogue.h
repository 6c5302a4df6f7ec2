#pragma once

#include "core/storage/format.h"
#include "core/values/function_spec.h"

/// What Pigscope knows of loaders and storers. A class is found by its full name, or by its short name if Pig
/// imports its package.
namespace pigscope::storage {

/// Fails where Pig rejects the arguments. A format that Pigscope does not have can do nothing.
Result<Format> formatOf(const FunctionSpec& function);

/// With its package, as Pig resolves it.
QString fullClassName(const FunctionSpec& function);

/// Unset for a loader that is not in the catalogue.
std::optional<bool> isAbleTo(const FunctionSpec& loader, Ability ability);

/// Null if the class is not known.
const StorageFunction* findStorageFunction(const QString& className);

} // namespace pigscope::storage
