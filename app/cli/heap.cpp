#include "app/cli/heap.h"

#include <QByteArray>

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace pigscope::cli {

void growHeapInHugePages() {
    constexpr int megabyte = 1 << 20;
    mallopt(M_TOP_PAD, 256 * megabyte);
    mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
    auto* const start = static_cast<char*>(sbrk(0));
    // More than the heap has left, so it takes its first step now.
    const QByteArray block(megabyte, Qt::Uninitialized);
    madvise(start, static_cast<size_t>(static_cast<char*>(sbrk(0)) - start), MADV_HUGEPAGE);
}

void shareHeapAmongThreads() {
    mallopt(M_ARENA_MAX, 1);
}

} // namespace pigscope::cli
