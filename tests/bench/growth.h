#pragma once

namespace pigscope::bench {

/// Prints the processor time to compile and optimize plan-1000 against plan-100, on each engine. False if ten
/// times the script took over fifteen times as long.
bool compileTimeGrowsWithTheScript();

} // namespace pigscope::bench
