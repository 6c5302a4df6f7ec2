#include "core/exec/shuffle/merger.h"

#include <algorithm>

namespace pigscope::exec {
namespace {

/// Each run that is read from disk needs a chunk of memory.
std::vector<Spool> narrowed(std::vector<Spool> runs, RunResources& resources, SpillTally& spills) {
    const size_t width = resources.shares().mergeWidth;
    while (runs.size() > width) {
        std::vector<Spool> merged;
        for (size_t start = 0; start < runs.size(); start += width) {
            std::vector<Spool> some;
            for (size_t run = start; run < std::min(start + width, runs.size()); ++run)
                some.push_back(std::move(runs[run]));
            Merger merger(std::move(some), resources, spills);
            spills.note(merged.emplace_back(collectRun(merger, resources)).spilledBytes());
        }
        runs = std::move(merged);
    }
    return runs;
}

} // namespace

Merger::Merger(std::vector<Spool> runs, RunResources& resources, SpillTally& spills)
    : m_runs(narrowed(std::move(runs), resources, spills)), m_cursors(std::max<size_t>(m_runs.size(), 1)),
      m_losers(m_cursors.size()) {
    for (size_t run = 0; run < m_runs.size(); ++run) {
        m_cursors[run].reader.open(m_runs[run]);
        m_cursors[run].advance();
    }
    m_winner = playOff(1);
}

inline void Merger::Cursor::advance() {
    if (reader.next(record)) {
        key = ShuffleRecord::parse(record).key;
        prefix = prefixOf(key);
    } else {
        key = {};
        prefix = ~uint64_t{0};
    }
}

/// The sort comparator.
inline bool Merger::precedes(size_t left, size_t right) const {
    const Cursor& first = m_cursors[left];
    const Cursor& second = m_cursors[right];
    if (first.prefix != second.prefix)
        return first.prefix < second.prefix;
    if (first.key.empty() || second.key.empty())
        return second.key.empty();
    const int order = first.key.size() > 8 ? first.key.compare(second.key) : 0;
    return order != 0 ? order < 0 : left < right;
}

size_t Merger::playOff(size_t node) {
    if (node >= m_cursors.size())
        return node - m_cursors.size();
    size_t winner = playOff(2 * node);
    m_losers[node] = playOff(2 * node + 1);
    if (precedes(m_losers[node], winner))
        std::swap(m_losers[node], winner);
    return winner;
}

bool Merger::next(Bytes& record) {
    if (std::exchange(m_started, true)) {
        size_t winner = m_winner;
        m_cursors[winner].advance();
        for (size_t node = (winner + m_cursors.size()) / 2; node > 0; node /= 2) {
            if (precedes(m_losers[node], winner))
                std::swap(m_losers[node], winner);
        }
        m_winner = winner;
    }
    record = m_cursors[m_winner].record;
    return !m_cursors[m_winner].key.empty();
}

Spool collectRun(SortedRecords& records, RunResources& resources) {
    Spool run(resources);
    for (Bytes record; records.next(record);)
        run.add(record);
    run.close();
    return run;
}

void ExternalSorter::endRun() {
    SortBuffer::Sorted sorted = m_buffer.sort(0);
    m_spills.note(m_runs.emplace_back(collectRun(sorted, m_resources)).spilledBytes());
    m_buffer.clear();
}

void ExternalSorter::drain(const std::function<bool(ShuffleRecord)>& visit) {
    const auto visitAll = [&](SortedRecords&& records) {
        for (Bytes record; records.next(record) && visit(ShuffleRecord::parse(record));) {
        }
    };
    if (m_runs.empty()) {
        visitAll(m_buffer.sort(0));
        return m_buffer.clear();
    }
    endRun();
    visitAll(Merger(std::exchange(m_runs, {}), m_resources, m_spills));
}

} // namespace pigscope::exec
