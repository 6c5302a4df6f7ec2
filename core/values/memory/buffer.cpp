#include "core/values/memory/buffer.h"

#include "core/values/run_error.h"

#include <cstdlib>

namespace pigscope::values {

Buffer::~Buffer() {
    std::free(m_begin);
}

void Buffer::shrinkToFit() {
    if (!empty())
        reallocate(size());
}

void Buffer::grow(size_t count) {
    // Lengths are stored in 32 bits.
    constexpr size_t largest = size_t{1} << 31;
    if (size() + count > largest)
        abortRun({}, "one row or value is larger than 2 GB, which is the limit");
    reallocate(std::max({size() + count, capacity() * 2, size_t{64}}));
}

void Buffer::reallocate(size_t capacity) {
    const size_t length = size();
    auto* moved = static_cast<char*>(std::realloc(m_begin, capacity));
    if (!moved)
        throw std::bad_alloc();
    m_begin = moved;
    m_end = moved + length;
    m_limit = moved + capacity;
}

} // namespace pigscope::values
