#pragma once

#include <QString>

namespace pigscope::bench {

/// Prints the processor time to compile and optimize plan-1000 against plan-100, on each engine. False if ten
/// times the script took over fifteen times as long.
bool compileTimeGrowsWithTheScript();

/// Prints the time of commands on a large script against one of the same shape and a tenth of the size.
void compareScriptSizes(int repeat, double scale);

} // namespace pigscope::bench
