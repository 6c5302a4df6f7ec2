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

/// A swap that may or may not happen, without a branch.
void swapBits(uint64_t& left, uint64_t& right, uint64_t mask) {
    const uint64_t differing = (left ^ right) & mask;
    left ^= differing;
    right ^= differing;
}

} // namespace

[[gnu::always_inline]] inline Merger::Contender Merger::advance(size_t run) {
    Cursor& cursor = m_cursors[run];
    if (!cursor.reader.next(cursor.record))
        return {~uint64_t{0}, run + ended};
    __builtin_prefetch(cursor.record.data() + 256);
    cursor.key = ShuffleRecord::parse(cursor.record).key;
    return {prefixOf(cursor.key), run};
}

[[gnu::always_inline]] inline bool Merger::hasLongKey(Contender contender) const {
    return contender.run < ended && m_cursors[contender.run].key.size() > sizeof contender.prefix;
}

/// The sort comparator. No key is the start of another, so short keys with one prefix are equal.
[[gnu::always_inline]] inline bool Merger::precedes(Contender left, Contender right) const {
    if (hasLongKey(right) && left.prefix == right.prefix && left.run < ended) {
        if (const int order = m_cursors[left.run].key.compare(m_cursors[right.run].key); order != 0)
            return order < 0;
    }
    // Which run is next is anyone's guess, so this is arithmetic and no branch.
    const auto bit = [](bool holds) { return static_cast<unsigned>(holds); };
    return (bit(left.prefix < right.prefix) | (bit(left.prefix == right.prefix) & bit(left.run < right.run))) !=
           0;
}

Merger::Merger(std::vector<Spool> runs, RunResources& resources, SpillTally& spills)
    : m_runs(narrowed(std::move(runs), resources, spills)), m_cursors(std::max<size_t>(m_runs.size(), 1)),
      m_losers(m_cursors.size()) {
    for (size_t run = 0; run < m_runs.size(); ++run)
        m_cursors[run].reader.open(m_runs[run]);
    m_winner = playOff(1);
}

Merger::Contender Merger::playOff(size_t node) {
    if (node >= m_cursors.size())
        return advance(node - m_cursors.size());
    Contender winner = playOff(2 * node);
    m_losers[node] = playOff(2 * node + 1);
    if (precedes(m_losers[node], winner))
        std::swap(m_losers[node], winner);
    return winner;
}

bool Merger::next(Bytes& record) {
    if (std::exchange(m_started, true) && m_winner.run < ended) {
        const size_t leaf = m_winner.run + m_cursors.size();
        Contender winner = advance(m_winner.run);
        // A run goes on winning for as long as its key stays.
        const bool stays = winner.prefix == m_winner.prefix && winner.run < ended && !hasLongKey(winner);
        for (size_t node = stays ? 0 : leaf / 2; node > 0; node /= 2) {
            Contender& loser = m_losers[node];
            const uint64_t ifSwapped = -static_cast<uint64_t>(precedes(loser, winner));
            swapBits(winner.prefix, loser.prefix, ifSwapped);
            swapBits(winner.run, loser.run, ifSwapped);
        }
        m_winner = winner;
    }
    if (m_winner.run >= ended)
        return false;
    // A word at a time, as it was just written.
    const Bytes& next = m_cursors[m_winner.run].record;
    record = {next.data(), next.size()};
    return true;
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
