// The operators that work on one row at a time, and the building of a chain.

#include "core/exec/expressions/expression.h"
#include "core/exec/operators/joins/made_up_order.h"
#include "core/exec/operators/processor.h"

namespace pigscope::exec {
namespace {

class FilterProcessor final : public Processor {
public:
    FilterProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_arena(task.context.arena),
          m_condition(compileExpression(nestedPlanOf(op), task.context, DataType::Boolean)) {}

    bool push(Row row) override {
        const ArenaScope scope(m_arena);
        return !m_condition->evaluate(row).isTrue() || pass(row);
    }

private:
    Arena& m_arena;
    ExpressionPtr m_condition;
};

class LimitProcessor final : public Processor {
public:
    LimitProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_left(compileLimit(op, task.context)()) {
        // A fetch goes on counting from one split to the next.
        if (task.phase.stage->fetched)
            m_left -= task.meterOf(op).counters().rows;
    }

    bool push(Row row) override { return m_left-- > 0 && pass(row) && m_left > 0; }

private:
    qint64 m_left;
};

/// Makes each row a group of one, so that the Initial part of an aggregate can be called on it.
class PreCombineProcessor final : public Processor {
public:
    PreCombineProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_arena(task.context.arena), m_key(compileKey(spanOf(op.nested), task.context)) {
    }

    bool push(Row row) override {
        const ArenaScope scope(m_arena);
        m_row = Value::tuple(row);
        const std::array group = {m_key->evaluate(row), Value::bag(&m_bag)};
        return pass(group);
    }

private:
    Arena& m_arena;
    ExpressionPtr m_key;
    Value m_row;
    Bag m_bag{.count = 1, .tuples = {&m_row, 1}};
};

/// A Split gives each row to all its branches, and a Demux to the one whose key it is.
class BranchingProcessor final : public Processor {
public:
    BranchingProcessor(const Operator& op, Task& task, const GroupState& group)
        : Processor(op, task), m_chosen(op.is<ops::Demux>() ? &group.branch : nullptr) {
        for (const Chain& chain : chainsOf(op.nested))
            m_branches.push_back({ProcessorChain(chain, task, group)});
        m_open = m_branches.size();
    }

    bool push(Row row) override {
        pass(row);
        for (Branch& branch : m_chosen ? std::span(m_branches).subspan(*m_chosen, 1) : std::span(m_branches)) {
            if (branch.isOpen && !branch.processors.push(row))
                branch.isOpen = false, --m_open;
        }
        return m_open > 0;
    }

    void finish() override {
        for (Branch& branch : m_branches)
            branch.processors.finish();
    }

private:
    struct Branch {
        ProcessorChain processors;
        bool isOpen = true;
    };

    const size_t* m_chosen;
    std::vector<Branch> m_branches;
    size_t m_open = 0;
};

/// Keeps each row with the same chance, however many there turn out to be.
class SampleProcessor final : public Processor {
public:
    SampleProcessor(const Operator& op, Task& task, int size)
        : Processor(op, task), m_context(task.context), m_size(static_cast<size_t>(size)) {}

    bool push(Row row) override {
        const size_t place = m_seen < m_size ? m_seen : m_context.random() % (m_seen + 1);
        ++m_seen;
        if (place < m_size) {
            m_kept.resize(std::min(m_seen, m_size));
            m_kept[place].clear();
            encodeRow(row, m_kept[place], m_context.shelf);
        }
        return true;
    }

    void finish() override {
        for (const Buffer& record : m_kept) {
            const ArenaScope scope(m_context.arena);
            pass(decodeRow(record.view(), m_context.arena));
        }
    }

private:
    Context& m_context;
    size_t m_size;
    size_t m_seen = 0;
    std::vector<Buffer> m_kept;
};

/// The Rearrange that ends a combine plan. Its key is the group's.
class CombinedProcessor final : public Processor {
public:
    CombinedProcessor(const Operator& op, Task& task, const GroupState& group)
        : Processor(op, task), m_op(op), m_group(group) {}

    bool push(Row row) override {
        m_group.combined(m_op, row);
        return pass(row);
    }

private:
    const Operator& m_op;
    const GroupState& m_group;
};

ProcessorPtr makeSampleProcessor(const Operator& op, Task& task, int size) {
    return std::make_unique<SampleProcessor>(op, task, size);
}

ProcessorPtr makeLoadProcessor(const Operator& op, Task& task) {
    const std::optional<int> sampleSize = storageFormatOf(op).sampleSize;
    return sampleSize ? makeSampleProcessor(op, task, *sampleSize) : std::make_unique<Processor>(op, task);
}

/// `refuseUnrunnable` has said why before any task starts.
ProcessorPtr refused(const Operator& op) {
    abortAt(op, "Pigscope does not run it");
}

ProcessorPtr makeProcessor(const Operator& op, Task& task, const GroupState& group) {
    constexpr int sampledRows = 100;
    return std::visit(
        Overloaded{
            [&](const ops::Load&) { return makeLoadProcessor(op, task); },
            [&](const ops::Store&) { return makeStoreProcessor(op, task); },
            [&](const ops::ForEach&) { return makeForEachProcessor(op, task, group); },
            [&](const ops::Filter&) -> ProcessorPtr { return std::make_unique<FilterProcessor>(op, task); },
            [&](const ops::Limit&) -> ProcessorPtr { return std::make_unique<LimitProcessor>(op, task); },
            [&](const ops::PreCombine&) -> ProcessorPtr {
                return std::make_unique<PreCombineProcessor>(op, task);
            },
            [&](const ops::Split&) -> ProcessorPtr {
                return std::make_unique<BranchingProcessor>(op, task, group);
            },
            [&](const ops::Demux&) -> ProcessorPtr {
                return std::make_unique<BranchingProcessor>(op, task, group);
            },
            [&](const ops::Sample&) { return makeSampleProcessor(op, task, sampledRows); },
            [&](const ops::Rank&) { return makeRankProcessor(op, task); },
            [&](const ops::Join&) { return makeJoinProcessor(op, task); },
            [&](const ops::Rearrange&) -> ProcessorPtr {
                return group.combined ? std::make_unique<CombinedProcessor>(op, task, group)
                                      : makeSendingProcessor(op, task);
            },
            [&](const ops::CollectedGroup&) { return makeCollectedGroupProcessor(op, task); },
            [&](const ops::Identity&) { return makeSendingProcessor(op, task); },
            [&](const ops::ValueOutput&) { return makeSendingProcessor(op, task); },
            [&](const ops::PartialAggregation&) { return makePartialAggregationProcessor(op, task); },
            // These only count: their rows come from the task's input.
            [&](const ops::OneOf<ops::Union, ops::Package, ops::ValueInput, ops::UnionInput> auto&) {
                return std::make_unique<Processor>(op, task);
            },
            [&](const ops::OneOf<ops::Unknown, ops::Stream, ops::GlobalRearrange> auto&) {
                return refused(op);
            },
            [&](const ops::InRole<ops::Role::InBlock, ops::Role::Expression> auto&) { return refused(op); },
        },
        op.kind);
}

} // namespace

ProcessorChain::ProcessorChain(const Chain& chain, Task& task, const GroupState& group) {
    for (const Operator* op : chain) {
        ProcessorPtr processor = makeProcessor(*op, task, group);
        if (ProcessorPtr ordering = makeOrderingProcessor(*op, task, *processor))
            m_processors.push_back(std::move(ordering));
        m_processors.push_back(std::move(processor));
    }
    for (size_t at = 1; at < m_processors.size(); ++at)
        m_processors[at - 1]->setNext(m_processors[at].get());
}

void ProcessorChain::finish() {
    for (const ProcessorPtr& processor : m_processors)
        processor->finish();
}

} // namespace pigscope::exec
