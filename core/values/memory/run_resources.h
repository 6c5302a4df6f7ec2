#pragma once

#include "core/values/memory/buffer.h"

#include <QString>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

class QTemporaryFile;

namespace pigscope::values {

class Spool;
struct ShelvedBag;

/// How a run divides its memory. The shares depend on the budget alone, so every machine gives the same rows.
struct MemoryShares {
    explicit MemoryShares(qint64 budget);

    /// The most tasks that fit side by side.
    static constexpr int maxTasks = 8;

    /// For the rows that one task sorts.
    size_t sortBuffer;
    /// For the bags of one key.
    size_t bags;
    /// For all rows that wait between stages.
    size_t waitingRows;
    /// The unit in which rows go to disk and come back.
    size_t chunk;
    /// How many sorted runs are merged at once.
    size_t mergeWidth;
};

/// What all tasks of a run share: its memory, the file that rows spill to, and the signal to stop.
/// The file has no name, so nothing is left of it however the process ends.
class RunResources {
public:
    RunResources(qint64 memoryBudget, QString spillFolder, const std::atomic<bool>* cancel = nullptr);
    ~RunResources();

    [[nodiscard]] const MemoryShares& shares() const { return m_shares; }

    /// When the run began, in milliseconds since 1970.
    [[nodiscard]] qint64 startTime() const { return m_startTime; }

    /// Takes memory from the share for waiting rows, if it has that much left.
    bool reserve(size_t bytes);
    void release(size_t bytes) { m_reserved -= bytes; }

    /// Gives where in the file the bytes went.
    qint64 spill(Bytes bytes);
    void readBack(qint64 offset, size_t size, Buffer& into) const;
    /// Lets a later spill use the place again.
    void discard(qint64 offset, size_t size);

    /// Keeps a large bag until the run and its results are gone.
    const ShelvedBag& shelve(ShelvedBag&& bag);
    /// Null unless these are the rows of one.
    [[nodiscard]] const ShelvedBag* findShelved(const Spool& rows);
    [[nodiscard]] bool hasShelvedBags() const { return m_hasShelvedBags.load(std::memory_order_relaxed); }

    /// Makes the other tasks stop, after one has failed.
    void stop() { m_stopped = true; }
    /// Ends the calling task if the run was cancelled or stopped.
    void checkRunning() const;
    /// For results that outlive the run, and so its flag.
    void watch(const std::atomic<bool>* cancel) { m_cancel = cancel; }

private:
    qint64 placeFor(size_t size);
    [[nodiscard]] size_t slotSize(size_t size) const;

    MemoryShares m_shares;
    qint64 m_startTime;
    QString m_spillFolder;
    const std::atomic<bool>* m_cancel;
    std::atomic<bool> m_stopped = false;
    std::atomic<size_t> m_reserved = 0;
    std::mutex m_fileLock;
    qint64 m_fileSize = 0;
    std::unique_ptr<QTemporaryFile> m_file;
    int m_handle = -1;
    /// The offsets of discarded places, by their size.
    std::multimap<size_t, qint64> m_freeSlots;
    std::mutex m_shelfLock;
    std::atomic<bool> m_hasShelvedBags = false;
    /// Last, as they give their places in the file back when they go.
    std::map<const Spool*, std::unique_ptr<ShelvedBag>> m_shelved;
};

} // namespace pigscope::values
