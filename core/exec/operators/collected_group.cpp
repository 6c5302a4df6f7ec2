#include "core/exec/expressions/expression.h"
#include "core/exec/operators/processor.h"
#include "core/values/codecs/key_codec.h"

namespace pigscope::exec {
namespace {

/// Makes a group of each run of rows with one key, and so holds just one bag.
class CollectedGroupProcessor final : public Processor {
public:
    CollectedGroupProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_arena(task.context.arena), m_key(compileKey(spanOf(op.nested), task.context)),
          m_rows(task.context.newBag()), m_shelf(task.context.shelf) {}

    bool push(Row row) override {
        const ArenaScope scope(m_arena);
        const Value key = m_key->evaluate(row);
        m_rowKey.clear();
        encodeKey(key, m_rowKey);
        const bool isWanted = m_rowKey.view() == m_groupKey || passGroup();
        if (m_rows.count() == 0) {
            m_groupKey = m_rowKey.view();
            m_keyMemory.clear();
            m_firstKey = deepCopy(key, m_keyMemory);
        }
        addRow(m_rows, row, m_shelf);
        return isWanted;
    }

    void finish() override { passGroup(); }

private:
    bool passGroup() {
        if (m_rows.count() == 0)
            return true;
        const ArenaScope scope(m_arena);
        const Bag rows = viewOf(m_rows);
        const bool isWanted = pass(std::array{m_firstKey, Value::bag(&rows)});
        m_rows.clear();
        return isWanted;
    }

    Arena& m_arena;
    ExpressionPtr m_key;
    Buffer m_rowKey;
    std::string m_groupKey;
    Arena m_keyMemory;
    Value m_firstKey;
    Spool m_rows;
    BagShelf* m_shelf;
};

} // namespace

ProcessorPtr makeCollectedGroupProcessor(const Operator& op, Task& task) {
    return std::make_unique<CollectedGroupProcessor>(op, task);
}

} // namespace pigscope::exec
