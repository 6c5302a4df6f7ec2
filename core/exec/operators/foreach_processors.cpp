#include "core/exec/expressions/bag_operators.h"
#include "core/exec/expressions/generator.h"
#include "core/exec/operators/processor.h"

#include <deque>

namespace pigscope::exec {
namespace {

class ForEachProcessor : public Processor {
public:
    ForEachProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_context(task.context), m_generator(op, task.context) {}

    bool push(Row row) override { return generate(m_generator, row); }

protected:
    [[gnu::always_inline]] bool generate(Generator& generator, Row row) {
        const ArenaScope scope(m_context.arena);
        // Word by word: as one piece, it would go by way of the stack.
        m_context.outerRow = {row.data(), row.size()};
        if (!generator.flattens())
            return pass(generator.only(row));
        generator.open(row);
        while (generator.next(row)) {
            if (!pass(row))
                return false;
        }
        return true;
    }

    [[nodiscard]] Context& context() const { return m_context; }

private:
    Context& m_context;
    Generator m_generator;
};

/// All that one function keeps of the batches that it has seen.
class RunningResult {
public:
    RunningResult(const Operator& start, const Operator& fold, Context& context)
        : m_arena(context.arena), m_start(compileExpression(start, context)),
          m_fold(compileExpression(fold, context)), m_partials(context) {}

    void add(Row batch, bool isFirst) {
        if (isFirst)
            m_partials.clear();
        keep(m_start->evaluate(batch));
        if (isFirst)
            return;
        const Value folded = deepCopy(m_fold->evaluate(std::array{partials()}), m_arena);
        m_partials.clear();
        keep(folded);
    }

    Value partials() { return m_partials.finish(); }

private:
    void keep(Value partial) {
        if (partial.is(Kind::Tuple))
            m_partials.add(partial.fields());
    }

    Arena& m_arena;
    ExpressionPtr m_start;
    ExpressionPtr m_fold;
    BagBuilder m_partials;
};

/// Gets a row for each batch of a key, and generates after the last.
class AccumulatingProcessor final : public ForEachProcessor {
public:
    AccumulatingProcessor(const Operator& op, Task& task, const GroupState& group)
        : ForEachProcessor(op, task), m_group(group), m_finish(group.batches->finish, task.context) {
        for (qsizetype call = 0; call < group.batches->starts.size(); ++call)
            m_results.emplace_back(group.batches->starts[call], group.batches->folds[call], task.context);
    }

    bool push(Row batch) override {
        const bool isFirst = !std::exchange(m_keyGoesOn, m_group.hasMoreBatches);
        // Nearly every key fits in one batch.
        if (isFirst && !m_keyGoesOn)
            return ForEachProcessor::push(batch);

        const ArenaScope scope(context().arena);
        context().outerRow = batch;
        context().continuesBags = !isFirst;
        for (RunningResult& result : m_results)
            result.add(batch, isFirst);
        context().continuesBags = false;
        if (m_keyGoesOn)
            return true;

        std::vector<Value> partials = {batch.front()};
        for (RunningResult& result : m_results)
            partials.push_back(result.partials());
        return generate(m_finish, partials);
    }

private:
    const GroupState& m_group;
    Generator m_finish;
    std::deque<RunningResult> m_results;
    bool m_keyGoesOn = false;
};

} // namespace

ProcessorPtr makeForEachProcessor(const Operator& op, Task& task, const GroupState& group) {
    if (group.batches && group.batches->original == &op)
        return std::make_unique<AccumulatingProcessor>(op, task, group);
    return std::make_unique<ForEachProcessor>(op, task);
}

} // namespace pigscope::exec
