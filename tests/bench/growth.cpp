#include "tests/bench/growth.h"

#include "core/base/wording.h"
#include "tests/support/ratio_table.h"
#include "tests/support/scripts.h"

#include <ctime>

namespace pigscope::bench {
namespace {

qint64 cpuMicroseconds(const QString& script, Engine engine, int times) {
    // Kept until the end, so that ten small plans fill as much memory and cache as one large one.
    QList<Trace> traces;
    const std::clock_t start = std::clock();
    for (int run = 0; run < times; ++run)
        traces << test::traceOf(script, engine);
    traces.clear();
    return (std::clock() - start) * 1'000'000 / CLOCKS_PER_SEC / times;
}

} // namespace

bool compileTimeGrowsWithTheScript() {
    const QString small = test::wideScript(20);
    const QString large = test::wideScript(200);
    bool grows = true;
    for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
        // The best of several rounds, each size for about as long, so that a busy machine treats both alike.
        qint64 smallTime = std::numeric_limits<qint64>::max();
        qint64 largeTime = smallTime;
        for (int round = 0; round < 7; ++round) {
            smallTime = std::min(smallTime, cpuMicroseconds(small, engine, 10));
            largeTime = std::min(largeTime, cpuMicroseconds(large, engine, 1));
        }
        test::printRatio({phrase("Compiling and optimizing plan-1000 for %1", engine), largeTime},
                         {"plan-100", smallTime});
        grows = grows && largeTime <= 15 * smallTime;
    }
    return grows;
}

} // namespace pigscope::bench
