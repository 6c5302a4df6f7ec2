#pragma once

#include "core/exec/operators/processor.h"
#include "core/storage/input.h"

namespace pigscope::exec {

/// Pushes the rows of a file's split through a chain that begins with its Load, and notes what looks wrong.
void loadSplit(const storage::FileSplit& split, const Chain& chain, ProcessorChain& processors, Task& task);

/// Reads back what a STORE of the same plan wrote. The rows go through their bytes, as they would in Pig.
void loadStoredRows(const std::vector<const Spool*>& parts, const Location& location, const Chain& chain,
                    ProcessorChain& processors, Task& task);

} // namespace pigscope::exec
