#include "core/values/memory/spool.h"

namespace pigscope::values {

void Spool::close() {
    m_tail.shrinkToFit();
    if (!m_tail.empty())
        sealTail();
    m_tail = {};
}

void Spool::sealTail() {
    m_resources->checkRunning();
    const size_t size = m_tail.size();
    if (m_ownLimit ? m_inMemory + size <= *m_ownLimit : m_resources->reserve(size)) {
        if (m_tail.capacity() > size + size / 8)
            m_tail.shrinkToFit();
        m_chunks.push_back({std::move(m_tail), 0, size});
        m_inMemory += size;
    } else {
        m_chunks.push_back({{}, m_resources->spill(m_tail.view()), size});
        m_onDisk += size;
        m_tail.clear();
    }
}

void Spool::dropChunks() {
    for (const Chunk& chunk : m_chunks) {
        if (chunk.memory.empty())
            m_resources->discard(chunk.offset, chunk.size);
        else if (!m_ownLimit)
            m_resources->release(chunk.size);
    }
    m_chunks.clear();
    m_inMemory = m_onDisk = 0;
}

bool Spool::Reader::loadChunk() {
    const std::vector<Chunk>& chunks = m_spool->m_chunks;
    if (m_nextChunk > chunks.size())
        return false;
    Bytes records = m_spool->m_tail.view();
    if (m_nextChunk < chunks.size()) {
        m_spool->m_resources->checkRunning();
        const Chunk& chunk = chunks[m_nextChunk];
        if (chunk.memory.empty())
            m_spool->m_resources->readBack(chunk.offset, chunk.size, m_fromDisk);
        records = chunk.memory.empty() ? m_fromDisk.view() : chunk.memory.view();
    }
    ++m_nextChunk;
    m_at = records.data();
    m_end = m_at + records.size();
    return !records.empty();
}

} // namespace pigscope::values
