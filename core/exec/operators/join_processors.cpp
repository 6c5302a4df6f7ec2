// The joins that need no shuffle: the other inputs are at hand in every task.

#include "core/base/wording.h"
#include "core/exec/expressions/generator.h"
#include "core/exec/operators/processor.h"
#include "core/facts/run_needs.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

namespace pigscope::exec {
namespace {

/// The key of one of a join's inputs, as bytes.
class JoinKey {
public:
    JoinKey(const Operator& join, qsizetype input, Context& context) : m_arena(context.arena) {
        const size_t parts = spanOf(join.nested).size() / static_cast<size_t>(tableCountOf(join) + 1);
        m_key = compileKey(spanOf(join.nested).subspan(static_cast<size_t>(input) * parts, parts), context);
    }

    static qsizetype tableCountOf(const Operator& join) {
        return join.readsFrom.isEmpty() ? join.as<ops::Join>()->tables.size() : join.readsFrom.size();
    }

    /// Empty for a key with a null, which matches nothing. Good until the next call.
    Bytes of(Row row) {
        const ArenaScope scope(m_arena);
        m_bytes.clear();
        if (const Value key = m_key->evaluate(row); !holdsNull(key))
            encodeKey(key, m_bytes);
        return m_bytes.view();
    }

private:
    Arena& m_arena;
    ExpressionPtr m_key;
    Buffer m_bytes;
};

class MapSideJoin : public Processor {
public:
    MapSideJoin(const Operator& op, Task& task)
        : Processor(op, task), m_key(op, 0, task.context),
          m_matches(static_cast<size_t>(JoinKey::tableCountOf(op))),
          m_padding(static_cast<size_t>(op.as<ops::Join>()->padding.value_or(0))), m_plan(task.flow.plan),
          m_mayBeOuter(!op.as<ops::Join>()->padding && m_matches.size() == 1 ? &op : nullptr) {}

    bool push(Row row) final {
        const Bytes key = m_key.of(row);
        m_product.clear();
        m_product.add(row);
        for (size_t table = 0; table < m_matches.size(); ++table) {
            m_matches[table] = key.empty() ? Bag() : matchesOf(key, table);
            if (m_matches[table].count == 0 && m_mayBeOuter)
                throw RunError{questionAbout(m_plan, *m_mayBeOuter)};
            if (m_matches[table].count == 0 && m_padding > 0)
                m_product.addNulls(m_padding);
            else
                m_product.add(m_matches[table]);
        }
        while (m_product.next(row)) {
            if (!pass(row))
                return false;
        }
        return true;
    }

private:
    virtual Bag matchesOf(Bytes key, size_t table) = 0;

    JoinKey m_key;
    std::vector<Bag> m_matches;
    size_t m_padding;
    const Plan& m_plan;
    /// The join, where the plan does not say whether it keeps a row that has no match.
    const Operator* m_mayBeOuter;
    Product m_product;
};

class ReplicatedJoin final : public MapSideJoin {
public:
    ReplicatedJoin(const Operator& op, Task& task)
        : MapSideJoin(op, task), m_tables(task.flow.tablesOf(op).tables) {
        const std::scoped_lock lock(task.flow.tablesOf(op).building);
        while (std::ssize(m_tables) < JoinKey::tableCountOf(op))
            m_tables.push_back(buildTable(op, task, std::ssize(m_tables)));
    }

private:
    static JoinTable buildTable(const Operator& op, Task& task, qsizetype index) {
        JoinTable table;
        JoinKey key(op, index + 1, task.context);
        for (const Spool* spool : task.flow.sideRows(task.stage(), op, index)) {
            Spool::Reader reader(*spool);
            for (Bytes record; reader.next(record);) {
                const ArenaScope scope(task.context.arena);
                if (const Bytes bytes = key.of(decodeRow(record, task.context.arena)); !bytes.empty())
                    table.add(bytes, record);
            }
        }
        return table;
    }

    Bag matchesOf(Bytes key, size_t table) override { return m_tables[table].find(key); }

    std::vector<JoinTable>& m_tables;
};

/// Walks two sorted inputs side by side, and holds only the right one's rows for the current key.
class MergeJoin final : public MapSideJoin {
public:
    MergeJoin(const Operator& op, Task& task)
        : MapSideJoin(op, task), m_op(op), m_arena(task.context.arena), m_rightKey(op, 1, task.context),
          m_spools(task.flow.sideRows(task.stage(), op)), m_matches(task.context.newBag()) {}

private:
    Bag matchesOf(Bytes key, size_t /*table*/) override {
        if (m_matchedKey.empty())
            seek(key);
        if (key < m_matchedKey)
            refuseOrder("left", key);
        if (key != m_matchedKey) {
            m_matchedKey = key;
            m_matches.clear();
            for (; !m_ended && m_nextKey <= key; advance()) {
                if (m_nextKey == key)
                    m_matches.add(m_nextRecord);
            }
        }
        return viewOf(m_matches);
    }

    Bytes keyOf(Bytes record) {
        const ArenaScope scope(m_arena);
        return m_rightKey.of(decodeRow(record, m_arena));
    }

    /// The first keys of the right input's parts are its index: a task skips those that end before its own
    /// start.
    void seek(Bytes key) {
        for (size_t part = 1; part < m_spools.size(); ++part) {
            Spool::Reader reader(*m_spools[part]);
            Bytes first;
            reader.next(first);
            if (const Bytes start = keyOf(first); start.empty() || start >= key)
                break;
            m_nextSpool = part;
        }
        advance();
    }

    void advance() {
        Bytes key;
        while (key.empty() && !m_ended) {
            if (m_reader.next(m_nextRecord))
                key = keyOf(m_nextRecord);
            else if (m_nextSpool < m_spools.size())
                m_reader.open(*m_spools[m_nextSpool++]);
            else
                m_ended = true;
        }
        if (!m_ended && key < m_nextKey)
            refuseOrder("right", key);
        m_nextKey = key;
    }

    [[noreturn]] void refuseOrder(const char* side, Bytes key) const {
        abortAt(m_op, phrase("a merge join needs sorted inputs, and on the %1 the key %2 follows a greater one",
                             side, inQuotes(oneLine(textOf(decodeKey(key, m_arena))))));
    }

    const Operator& m_op;
    Arena& m_arena;
    JoinKey m_rightKey;
    std::vector<const Spool*> m_spools;
    size_t m_nextSpool = 0;
    Spool::Reader m_reader;
    Bytes m_nextRecord;
    std::string m_nextKey;
    bool m_ended = false;
    std::string m_matchedKey;
    Spool m_matches;
};

} // namespace

ProcessorPtr makeJoinProcessor(const Operator& op, Task& task) {
    if (op.as<ops::Join>()->method == ops::JoinMethod::Merge && JoinKey::tableCountOf(op) == 1)
        return std::make_unique<MergeJoin>(op, task);
    return std::make_unique<ReplicatedJoin>(op, task);
}

} // namespace pigscope::exec
