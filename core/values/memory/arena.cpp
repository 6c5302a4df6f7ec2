#include "core/values/memory/arena.h"

#include <algorithm>

namespace pigscope::values {

void Arena::nextBlock(size_t bytes) {
    if (m_top.blocks == m_blocks.size())
        m_blocks.emplace_back();
    // Nothing lives in a block above the top, so it may move as it grows.
    Buffer& block = m_blocks[m_top.blocks];
    char* start = block.room(std::max(bytes, size_t{1024} << std::min<size_t>(m_top.blocks, 8)));
    m_top = {m_top.blocks + 1, start, start + block.capacity()};
}

} // namespace pigscope::values
