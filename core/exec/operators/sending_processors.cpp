// The map side of a shuffle: keys are serialized and dealt to partitions.

#include "core/exec/operators/bloom_filter.h"
#include "core/exec/operators/edge_writer.h"
#include "core/exec/operators/processor.h"
#include "core/exec/operators/shuffle_writer.h"
#include "core/exec/shuffle/odd_keys.h"
#include "core/plan/planner_calls.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/codecs/key_scales.h"

namespace pigscope::exec {
namespace {

/// CROSS puts a cell of its grid before each row. The cell is the key, and no part of the value.
bool followsCrossGrid(const Operator& rearrange, const Task& task) {
    QList<const Operator*> producers = rearrange.inputs.isEmpty() ? Chain() : Chain{&rearrange.inputs.first()};
    // On MapReduce, the ForEach that does so may end the job before.
    if (const auto* load = producers.isEmpty() ? nullptr : producers.first()->as<ops::Load>()) {
        for (const StageId& earlier : task.flow.plan.predecessors(task.stage())) {
            for (const Operator* store : task.flow.storesBehind({earlier, task.stage()})) {
                if (store->as<ops::Store>()->path == load->path && !store->inputs.isEmpty())
                    producers << &store->inputs.first();
            }
        }
    }
    return std::ranges::any_of(producers, [](const Operator* op) { return callsFunction(*op, "GFCross"); });
}

/// With the size in place of each large bag, as a key is whole in memory.
Value withoutLargeBags(Value key, Arena& arena) {
    if (key.is(Kind::Bag) && key.bag().spool)
        return Value::int64(key.bag().count);
    if (!key.is(Kind::Tuple))
        return key;
    const std::span<Value> fields = arena.array<Value>(key.fields().size());
    std::ranges::transform(key.fields(), fields.begin(),
                           [&](Value field) { return withoutLargeBags(field, arena); });
    return Value::tuple(fields);
}

/// Turns a row into (key, input index, value).
class RearrangeProcessor : public Processor {
public:
    RearrangeProcessor(const Operator& op, Task& task, Shuffle& shuffle)
        : Processor(op, task), m_arena(task.context.arena), m_sender(*shuffle.senders.constFind(&op)),
          m_partitioner(shuffle.partitioner), m_writer(task.writerTo<ShuffleWriter>(shuffle, &op)),
          m_folds(m_writer.foldsFor(m_sender)), m_key(compileKey(spanOf(m_sender.keyParts), task.context)),
          m_position(static_cast<int>(shuffle.sortOrder.indexOf(m_sender.input))),
          m_turn(static_cast<size_t>(task.id.index)), m_hasSecondaryPart(shuffle.hasSecondaryPart),
          m_groupsOneInput((m_sender.branch || shuffle.sortOrder.size() == 1) &&
                           m_sender.directions.span().empty()),
          m_fault(shuffle.fault), m_oddKeys(OddKeys::of(op, shuffle, task)) {
        if (m_sender.branch)
            m_bytes.commit(putLength(m_bytes.room(maxLengthBytes), static_cast<size_t>(*m_sender.branch)));
        m_branchBytes = m_bytes.size();
        if (!m_sender.secondaryParts.isEmpty())
            m_secondaryKey = compileKey(spanOf(m_sender.secondaryParts), task.context);
        if (followsCrossGrid(op, task))
            m_keyColumns = spanOf(m_sender.keyParts).size();
    }

    bool push(Row row) override {
        const ArenaScope scope(m_arena);
        Value key = m_key->evaluate(row);
        if (m_sender.hasIdleKey) [[unlikely]]
            key = withoutLargeBags(key, m_arena);
        m_bytes.truncate(m_branchBytes);
        encodeKey(key, m_sender.directions.span(), m_bytes);
        const Value spelledKey = hasSpelling(key) ? key : Value();
        if (!spelledKey.isNull() && m_groupsOneInput) [[unlikely]]
            appendAllScales(key, m_bytes);
        // The key is read back only once it is whole: a read waits for the writes before it.
        const char input = InputByte::make(m_position, holdsNull(key));
        m_bytes.append(input);
        if (!admits(withoutInput(m_bytes.view())))
            return true;
        Partitioner::Reducers reducers = m_partitioner.reducersFor(withoutInput(m_bytes.view()));
        if (m_oddKeys) [[unlikely]] {
            m_bytes.truncate(m_bytes.size() - 1);
            m_oddKeys->setApart(key, m_bytes);
            m_bytes.append(input);
        }
        if (m_hasSecondaryPart) [[unlikely]]
            finishKey(row, reducers);
        const Row value = row.subspan(std::min(m_keyColumns, row.size()));
        if (reducers.count == 1)
            m_writer.write(reducers.first, m_bytes.view(),
                           {m_sender.keyOnly ? nullptr : &value, spelledKey, m_folds});
        else
            sendHotKey(reducers, key, value);
        pass(row);
        return true;
    }

private:
    /// Whether the row with this key goes into the shuffle.
    virtual bool admits(Bytes /*key*/) { return true; }

    void finishKey(Row row, Partitioner::Reducers& reducers) {
        if (m_fault == ShuffleFault::SortIgnoresIndex)
            return sortByArrival();
        // As with Java's usual hash of two fields, the next input goes to the next reducer.
        if (m_fault == ShuffleFault::PartitionerReadsIndex)
            reducers.first = (reducers.first + m_position) % m_partitioner.partitions();
        if (m_fault == ShuffleFault::GroupingReadsIndex) {
            // The grouping comparator reads the input of a key that is marked as null.
            m_bytes.truncate(m_bytes.size() - 1);
            m_bytes.append(InputByte::make(m_position, true));
        }
        appendSecondaryPart(row);
    }

    /// The input's byte is then only at the key's very end, after the row's turn in its task.
    /// Of rows that are sent at the same moment, those of the later input arrive first.
    void sortByArrival() {
        const size_t mainSize = m_bytes.size();
        const char input = m_bytes.view().back();
        if (!InputByte::keyHoldsNull(m_bytes.view())) {
            m_bytes.truncate(mainSize - 1);
            m_bytes.append(InputByte::make(0, false));
        }
        m_bytes.commit(putNumber(m_bytes.room(sizeof(quint64)), qToBigEndian(m_rowsSent++)));
        m_bytes.append(static_cast<char>(InputByte::maxInputs - m_position));
        SecondaryPart::close(m_bytes, mainSize);
        m_bytes.truncate(m_bytes.size() - 1);
        m_bytes.append(input);
    }

    void appendSecondaryPart(Row row) {
        const size_t mainSize = m_bytes.size();
        if (m_secondaryKey) {
            const Value key = m_secondaryKey->evaluate(row);
            encodeSecondaryKey(key, m_sender.secondaryDirections.span(), m_bytes);
            appendScales(key, m_bytes);
        }
        SecondaryPart::close(m_bytes, mainSize);
    }

    /// One side of a skewed join is dealt out among the key's reducers, and the other is copied to them all.
    void sendHotKey(Partitioner::Reducers reducers, Value key, Row row) {
        const auto send = [&](int nth) {
            m_writer.write((reducers.first + nth) % m_partitioner.partitions(), m_bytes.view(),
                           {&row, hasSpelling(key) ? key : Value()});
        };
        if (!m_sender.copiesHotKeys || holdsNull(key))
            return send(static_cast<int>(m_turn++ % static_cast<size_t>(reducers.count)));
        for (int nth = 0; nth < reducers.count; ++nth)
            send(nth);
    }

    Arena& m_arena;
    const ShuffleSender& m_sender;
    const Partitioner& m_partitioner;
    ShuffleWriter& m_writer;
    const Folds* m_folds;
    ExpressionPtr m_key;
    int m_position;
    size_t m_turn;
    bool m_hasSecondaryPart;
    bool m_groupsOneInput;
    ShuffleFault m_fault;
    std::optional<OddKeys> m_oddKeys;
    quint64 m_rowsSent = 0;
    /// Null for the other inputs of a COGROUP.
    ExpressionPtr m_secondaryKey;
    Buffer m_bytes;
    size_t m_branchBytes = 0;
    size_t m_keyColumns = 0;
};

/// Notes each key on its way, and sends the task's filter to the vertex that merges them all.
class BloomBuilder final : public RearrangeProcessor {
public:
    BloomBuilder(const Operator& op, Task& task, Shuffle& join, Shuffle& filters)
        : RearrangeProcessor(op, task, join), m_filters(task.writerTo<ShuffleWriter>(filters, &op)) {}

    void finish() override {
        Buffer key;
        encodeKey(Value::int32(0), key);
        key.append(InputByte::make(0, false));
        const Value bits = Value::byteArray(m_filter.bits());
        const Row row(&bits, 1);
        m_filters.write(0, key.view(), {&row});
    }

private:
    bool admits(Bytes key) override {
        m_filter.add(key);
        return true;
    }

    ShuffleWriter& m_filters;
    BloomFilter m_filter;
};

/// Drops the rows whose keys the other input cannot have.
class BloomSieve final : public RearrangeProcessor {
public:
    BloomSieve(const Operator& op, Task& task, Shuffle& join) : RearrangeProcessor(op, task, join) {
        for (const Spool* filters : task.flow.sideRows(task.stage(), op))
            forEachRow(viewOf(*filters), [&](Row row) { m_filter.merge(bloomBitsIn(row)); });
    }

private:
    bool admits(Bytes key) override { return m_filter.mayHold(key); }

    BloomFilter m_filter;
};

ProcessorPtr makeRearrangeProcessor(const Operator& op, Task& task, Shuffle& shuffle) {
    const auto* rearrange = op.as<ops::Rearrange>();
    if (rearrange && rearrange->mode == ops::RearrangeMode::BloomFilter)
        return std::make_unique<BloomSieve>(op, task, shuffle);
    if (!rearrange || rearrange->mode != ops::RearrangeMode::BuildBloom)
        return std::make_unique<RearrangeProcessor>(op, task, shuffle);
    Shuffle* filters = task.flow.shuffleInto(op.writesTo.value(1));
    if (!filters || !filters->senders.contains(&op) || !filters->package.isPackage(ops::Packager::Bloom))
        abortAt(op, "no vertex merges its Bloom filters");
    return std::make_unique<BloomBuilder>(op, task, shuffle, *filters);
}

class EdgeOutputProcessor final : public Processor {
public:
    EdgeOutputProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_writers(edgeWritersOf(op, task, op.writesTo)) {}

    bool push(Row row) override {
        for (EdgeWriter* writer : m_writers)
            writer->write(row);
        pass(row);
        return true;
    }

private:
    const QList<EdgeWriter*> m_writers;
};

} // namespace

ProcessorPtr makeSendingProcessor(const Operator& op, Task& task) {
    Shuffle* shuffle = task.flow.shuffleInto(op.writesTo.value(0, task.stage()));
    if (shuffle && shuffle->senders.contains(&op))
        return makeRearrangeProcessor(op, task, *shuffle);
    // Where no Package waits, the reader works the key out again: a replicated join, or an Identity.
    return std::make_unique<EdgeOutputProcessor>(op, task);
}

} // namespace pigscope::exec
