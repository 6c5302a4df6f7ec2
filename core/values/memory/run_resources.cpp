#include "core/values/memory/run_resources.h"

#include "core/base/wording.h"
#include "core/values/memory/spool.h"
#include "core/values/run_error.h"

#include <QDateTime>
#include <QDir>
#include <QTemporaryFile>

#include <unistd.h>

namespace pigscope::values {
namespace {

size_t shareOf(qint64 budget, qint64 divisor, qint64 least, qint64 most) {
    return static_cast<size_t>(std::clamp(budget / divisor, least, most));
}

[[noreturn]] void refuseSpill(const QString& folder, const QString& why) {
    abortRun({}, phrase("cannot spill rows to %1: %2", folder, why));
}

constexpr qint64 gigabyte = qint64{1} << 30;

} // namespace

MemoryShares::MemoryShares(qint64 budget)
    : sortBuffer(shareOf(budget, 2 * qint64{maxTasks}, 256, gigabyte)),
      bags(shareOf(budget, 4 * qint64{maxTasks}, 64, gigabyte)),
      waitingRows(shareOf(budget, 2, 0, std::numeric_limits<qint64>::max())),
      chunk(shareOf(budget, 1024, 64, qint64{64} * 1024)), mergeWidth(std::max<size_t>(sortBuffer / chunk, 4)) {
}

RunResources::RunResources(qint64 memoryBudget, QString spillFolder, const std::atomic<bool>* cancel)
    : m_shares(memoryBudget), m_startTime(QDateTime::currentMSecsSinceEpoch()),
      m_spillFolder(spillFolder.isEmpty() ? QDir::tempPath() : std::move(spillFolder)), m_cancel(cancel) {}

RunResources::~RunResources() = default;

bool RunResources::reserve(size_t bytes) {
    if (m_reserved.fetch_add(bytes) + bytes <= m_shares.waitingRows)
        return true;
    release(bytes);
    return false;
}

/// Sizes are rounded up, so that one full chunk fits the place of another.
size_t RunResources::slotSize(size_t size) const {
    const size_t step = m_shares.chunk / 16;
    return (size + step - 1) / step * step;
}

qint64 RunResources::placeFor(size_t size) {
    const std::scoped_lock lock(m_fileLock);
    if (m_handle < 0) {
        m_file = std::make_unique<QTemporaryFile>(QDir(m_spillFolder).filePath("pigscope-XXXXXX"));
        if (!m_file->open())
            refuseSpill(m_spillFolder, m_file->errorString());
        m_handle = m_file->handle();
    }
    if (const auto slot = m_freeSlots.find(slotSize(size)); slot != m_freeSlots.end())
        return m_freeSlots.extract(slot).mapped();
    return std::exchange(m_fileSize, m_fileSize + static_cast<qint64>(slotSize(size)));
}

qint64 RunResources::spill(Bytes bytes) {
    const qint64 offset = placeFor(bytes.size());
    for (qint64 position = offset; !bytes.empty();) {
        const ssize_t written = ::pwrite(m_handle, bytes.data(), bytes.size(), position);
        if (written < 0)
            refuseSpill(m_spillFolder, qt_error_string());
        position += written;
        bytes.remove_prefix(static_cast<size_t>(written));
    }
    return offset;
}

void RunResources::readBack(qint64 offset, size_t size, Buffer& into) const {
    into.clear();
    char* start = into.room(size);
    if (::pread(m_handle, start, size, offset) != static_cast<ssize_t>(size))
        abortRun({}, phrase("cannot read spilled rows back from %1: %2", m_spillFolder, qt_error_string()));
    into.commit(start + size);
}

void RunResources::discard(qint64 offset, size_t size) {
    const std::scoped_lock lock(m_fileLock);
    m_freeSlots.emplace(slotSize(size), offset);
}

const ShelvedBag& RunResources::shelve(ShelvedBag&& bag) {
    auto kept = std::make_unique<ShelvedBag>(std::move(bag));
    const ShelvedBag& place = *kept;
    const std::scoped_lock lock(m_shelfLock);
    m_shelved.emplace(&place.rows, std::move(kept));
    m_hasShelvedBags = true;
    return place;
}

const ShelvedBag* RunResources::findShelved(const Spool& rows) {
    const std::scoped_lock lock(m_shelfLock);
    const auto found = m_shelved.find(&rows);
    return found == m_shelved.end() ? nullptr : found->second.get();
}

void RunResources::checkRunning() const {
    if (m_stopped || (m_cancel && *m_cancel))
        abortRun({}, "the run was cancelled");
}

} // namespace pigscope::values
