#pragma once

#include "core/exec/files/text_input.h"
#include "core/exec/operators/processor.h"

namespace pigscope::exec {

/// Pushes the rows of a file's split through a chain that begins with its Load, and notes what looks wrong.
void loadSplit(const FileSplit& split, const Chain& chain, ProcessorChain& processors, Task& task);

/// Reads back what a STORE of the same plan wrote. The rows go through their text, as they would in Pig.
void loadStoredRows(const std::vector<const Spool*>& parts, char delimiter, const Operator& load,
                    ProcessorChain& processors, Task& task);

} // namespace pigscope::exec
