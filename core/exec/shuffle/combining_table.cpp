#include "core/exec/shuffle/combining_table.h"

#include <memory>

namespace pigscope::exec {
namespace {

using functions::Fold;

size_t alignedForValues(size_t size) {
    return (size + alignof(Value) - 1) / alignof(Value) * alignof(Value);
}

/// Asked about where the table outgrows the cache. It then costs more than sorting a bare key, and less than
/// sorting and combining partial results, if some of the rows so far were repeats.
bool stopsPaying(size_t keys, size_t rows, const Folds& folds) {
    constexpr size_t trialKeys = 16'384;
    return keys == trialKeys && rows - keys < (folds.empty() ? trialKeys / 2 : trialKeys / 40);
}

} // namespace

inline Value* CombiningTable::Entry::fields() {
    return reinterpret_cast<Value*>(reinterpret_cast<char*>(this + 1) + alignedForValues(keySize));
}

inline CombiningTable::Entry& CombiningTable::entryIn(const Buffer& entries, size_t offset) {
    return *reinterpret_cast<Entry*>(entries.data() + offset);
}

[[gnu::always_inline]] inline CombiningTable::Entry& CombiningTable::beginEntry(Buffer& entries, int partition,
                                                                                Bytes key, const Folds& folds) {
    char* start = entries.room(sizeof(Entry) + alignedForValues(key.size()) +
                               folds.size() * Fold::widest * sizeof(Value));
    putBytes(start + sizeof(Entry), key);
    return *new (start) Entry{&folds, partition, static_cast<uint32_t>(key.size())};
}

[[gnu::always_inline]] inline CombiningTable::Slot& CombiningTable::slotOf(Bytes key, uint32_t hash) {
    const size_t mask = m_slots.size() - 1;
    for (size_t place = hash & mask;; place = (place + 1) & mask) {
        Slot& slot = m_slots[place];
        if (slot.entry == noEntry ||
            (slot.hash == hash && sameBytes(entryIn(m_entries, slot.entry).key(), key)))
            return slot;
    }
}

[[gnu::always_inline]] inline CombiningTable::Entry& CombiningTable::entryFor(const Entry& row, uint32_t hash) {
    Slot& slot = slotOf(row.key(), hash);
    if (slot.entry != noEntry)
        return entryIn(m_entries, slot.entry);
    slot = {hash, static_cast<uint32_t>(m_entries.size())};
    Entry& entry = beginEntry(m_entries, row.partition, row.key(), *row.folds);
    Value* end = entry.fields();
    for (const Fold& fold : *row.folds)
        end = std::uninitialized_fill_n(end, fold.width(), Value());
    m_entries.commit(reinterpret_cast<char*>(end));
    if (++m_keys * slotsOfKey > m_slots.size())
        growSlots();
    m_pays = m_pays && !stopsPaying(m_keys, m_rows, *row.folds);
    return entry;
}

bool CombiningTable::add(int partition, Bytes key, Row row, const Folds& folds) {
    constexpr size_t longKey = 1024;
    if (!m_pays)
        return false;
    Value* end = beginEntry(m_waitingRows, partition, key, folds).fields();
    bool holdsText = false;
    for (size_t column = 1; const Fold& fold : folds) {
        const Value partial = fieldOf(row, column++);
        if (!fold.takes(partial))
            return false;
        holdsText = holdsText || partial.fields().front().holdsText();
        for (const Value field : partial.fields())
            new (end++) Value(field);
    }
    const auto hash = static_cast<uint32_t>(hashOf(key) >> 32);
    __builtin_prefetch(&m_slots[hash & (m_slots.size() - 1)]);
    m_waiting[m_waitingCount++] = {hash, static_cast<uint32_t>(m_waitingRows.size())};
    m_waitingRows.commit(reinterpret_cast<char*>(end));
    // Text goes away with its row.
    if (holdsText || m_waitingCount == m_waiting.size() || key.size() > longKey)
        foldWaitingRows();
    return true;
}

void CombiningTable::foldWaitingRows() {
    const std::span<const Slot> rows(m_waiting.data(), std::exchange(m_waitingCount, 0));
    for (const Slot& row : rows) {
        if (const uint32_t entry = m_slots[row.hash & (m_slots.size() - 1)].entry; entry != noEntry) {
            __builtin_prefetch(m_entries.data() + entry);
            __builtin_prefetch(m_entries.data() + entry + 56);
        }
    }
    for (const Slot& waiting : rows) {
        ++m_rows;
        Entry& row = entryIn(m_waitingRows, waiting.entry);
        Value* totals = entryFor(row, waiting.hash).fields();
        for (size_t at = 0; const Fold& fold : *row.folds) {
            m_textBytes += fold.add({row.fields() + at, fold.width()}, {totals + at, fold.width()}, m_texts);
            at += fold.width();
        }
    }
    m_waitingRows.clear();
}

void CombiningTable::growSlots() {
    for (const Slot& slot : std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()))) {
        if (slot.entry != noEntry)
            slotOf(entryIn(m_entries, slot.entry).key(), slot.hash) = slot;
    }
}

void CombiningTable::drain(const std::function<void(int, Bytes, Row)>& take) {
    foldWaitingRows();
    if (m_keys == 0)
        return;
    std::vector<Value> row;
    for (size_t offset = 0; offset < m_entries.size();) {
        Entry& entry = entryIn(m_entries, offset);
        const Value* totals = entry.fields();
        row.assign(1, Value());
        for (const Fold& fold : *entry.folds)
            row.push_back(Value::tuple({std::exchange(totals, totals + fold.width()), fold.width()}));
        take(entry.partition, entry.key(), row);
        offset = static_cast<size_t>(reinterpret_cast<const char*>(totals) - m_entries.data());
    }
    *this = {};
}

} // namespace pigscope::exec
