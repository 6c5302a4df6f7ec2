#pragma once

#include "core/values/memory/run_resources.h"

#include <optional>
#include <vector>

namespace pigscope::values {

/// Records that are written once and read back in order, from memory as far as that lasts and then from disk.
/// Bags, sorted runs, edges and temporary files are all spools.
class Spool {
public:
    /// With a limit it keeps that much in memory. Without, it draws on the run's share for waiting rows.
    explicit Spool(RunResources& resources, std::optional<size_t> ownLimit = {})
        : m_resources(&resources), m_chunkSize(resources.shares().chunk), m_ownLimit(ownLimit) {}
    Spool(Spool&&) noexcept = default;
    Spool& operator=(Spool&&) = delete;
    ~Spool() { dropChunks(); }

    /// `write` appends the record to the buffer that it is given.
    template <typename Write>
    void write(Write write) {
        appendSized(m_tail, [&] { write(m_tail); });
        endRecord();
    }
    [[gnu::always_inline]] void add(Bytes record) {
        m_tail.commit(putSized(m_tail.room(record.size() + maxLengthBytes), record));
        endRecord();
    }
    /// Accounts for the last records, when no more will come.
    void close();
    void clear() {
        if (!m_chunks.empty())
            dropChunks();
        m_tail.clear();
        m_count = 0;
    }

    [[nodiscard]] qint64 count() const { return m_count; }
    [[nodiscard]] qint64 bytes() const {
        return static_cast<qint64>(m_inMemory) + spilledBytes() + std::ssize(m_tail);
    }
    [[nodiscard]] qint64 spilledBytes() const { return static_cast<qint64>(m_onDisk); }
    /// All its records with their lengths, if they lie in one piece of memory.
    [[nodiscard]] std::optional<Bytes> contiguous() const {
        return m_chunks.empty() ? std::optional(m_tail.view()) : std::nullopt;
    }

    /// A record is good until the next is read.
    class Reader {
    public:
        Reader() = default;
        explicit Reader(const Spool& spool) { open(spool); }

        void open(const Spool& spool) { m_spool = &spool, m_nextChunk = 0, m_at = m_end = nullptr; }
        /// Reads records that another spool wrote.
        void open(Bytes records) { m_spool = nullptr, m_at = records.data(), m_end = m_at + records.size(); }

        [[gnu::always_inline]] bool next(Bytes& record) {
            if (m_at == m_end && !(m_spool && loadChunk()))
                return false;
            record = takeSized(m_at);
            return true;
        }

    private:
        bool loadChunk();

        const Spool* m_spool = nullptr;
        size_t m_nextChunk = 0;
        const char* m_at = nullptr;
        const char* m_end = nullptr;
        Buffer m_fromDisk;
    };

private:
    /// Whole records: in `memory`, or else at `offset` in the spill file.
    struct Chunk {
        Buffer memory;
        qint64 offset = 0;
        size_t size = 0;
    };

    [[gnu::always_inline]] void endRecord() {
        ++m_count;
        // Stopping a little short keeps most chunks from outgrowing their allocation.
        if (m_tail.size() >= m_chunkSize - m_chunkSize / 64) [[unlikely]] {
            sealTail();
            m_tail.room(m_chunkSize);
        }
    }
    void sealTail();
    void dropChunks();

    RunResources* m_resources;
    size_t m_chunkSize;
    std::optional<size_t> m_ownLimit;
    std::vector<Chunk> m_chunks;
    Buffer m_tail;
    qint64 m_count = 0;
    size_t m_inMemory = 0;
    size_t m_onDisk = 0;
};

/// A large bag that records point at. See `BagShelf`.
struct ShelvedBag {
    Spool rows;
    /// With the bags that its own rows point at.
    qint64 bytes = 0;
};

/// How often rows did not fit in memory.
struct SpillTally {
    qint64 spills = 0;
    qint64 bytes = 0;

    void note(qint64 spilledBytes) {
        spills += spilledBytes > 0 ? 1 : 0;
        bytes += spilledBytes;
    }
};

} // namespace pigscope::values
