#pragma once

#include "core/exec/tasks/task.h"

namespace pigscope::exec {

/// One operator of a running task. Rows are pushed through a chain of them, and last only for the call.
class Processor {
public:
    Processor(const Operator& op, Task& task) : m_meter(task.meterOf(op)) {}
    Q_DISABLE_COPY_MOVE(Processor)
    virtual ~Processor() = default;

    /// False once no further row can matter, as behind a LIMIT that is full.
    virtual bool push(Row row) { return pass(row); }
    /// After the last row.
    virtual void finish() {}

    void setNext(Processor* next) { m_next = next; }

protected:
    [[gnu::always_inline]] bool pass(Row row) {
        m_meter.note(row);
        return !m_next || m_next->push(row);
    }

private:
    Meter& m_meter;
    Processor* m_next = nullptr;
};

using ProcessorPtr = std::unique_ptr<Processor>;

/// What the processors behind a Package need to know of the group that it is reading.
struct GroupState {
    size_t branch = 0;
    Bytes key;
    /// Null unless the key's bytes leave its spelling open.
    Value spelledKey = {};
    /// Set where the Package gives a key's bags in batches.
    const BatchedForEach* batches = nullptr;
    bool hasMoreBatches = false;
    /// Set in a combiner: what its Rearranges write to.
    std::function<void(const Operator&, Row)> combined;
};

/// A chain of operators, compiled for one task.
class ProcessorChain {
public:
    ProcessorChain(const Chain& chain, Task& task, const GroupState& group);

    bool push(Row row) { return m_processors.front()->push(row); }
    void finish();
    void passTo(Processor& sink) { m_processors.back()->setNext(&sink); }

private:
    std::vector<ProcessorPtr> m_processors;
};

ProcessorPtr makeForEachProcessor(const Operator& op, Task& task, const GroupState& group);
ProcessorPtr makeRankProcessor(const Operator& op, Task& task);
ProcessorPtr makeJoinProcessor(const Operator& op, Task& task);
/// Gives `processors` the index row of one split: its first key, and its number.
void indexSplit(const Operator& load, ProcessorChain& processors, Task& task);
ProcessorPtr makeCollectedGroupProcessor(const Operator& op, Task& task);
ProcessorPtr makeStoreProcessor(const Operator& op, Task& task);
ProcessorPtr makePartialAggregationProcessor(const Operator& op, Task& task);
/// For a Rearrange, an Identity or a ValueOutput.
ProcessorPtr makeSendingProcessor(const Operator& op, Task& task);

} // namespace pigscope::exec
