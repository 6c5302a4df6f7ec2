#pragma once

namespace pigscope::cli {

/// Asks the kernel for the heap in huge pages. Getting a large plan's memory 4 kB at a time is a quarter of the
/// time to explain it. Only the pages that are written to cost memory.
void growHeapInHugePages();
/// Gives other threads those pages too, and each what another has freed. It suits the tasks of a run, which ask
/// for memory seldom and in large pieces.
void shareHeapAmongThreads();

} // namespace pigscope::cli
