#include "core/exec/operators/packagers.h"

#include "core/exec/expressions/generator.h"
#include "core/exec/operators/bloom_filter.h"

namespace pigscope::exec {
namespace {

/// The row that a Package gives: a key, and then some bags that are filled anew for each key.
class KeyAndBags {
public:
    explicit KeyAndBags(Context& context) : m_context(context) {}

    void resize(size_t count) {
        while (m_spools.size() < count)
            m_spools.push_back(m_context.newBag(count));
        m_bags.resize(count);
        m_row.resize(count + 1);
        for (size_t bag = 0; bag < count; ++bag)
            m_row[bag + 1] = Value::bag(&m_bags[bag]);
    }
    [[nodiscard]] size_t size() const { return m_bags.size(); }

    void begin(Value key) {
        m_row.front() = key;
        for (Spool& spool : m_spools)
            spool.clear();
    }
    void add(size_t bag, Bytes record) { m_spools[bag].add(record); }
    void end() {
        for (size_t bag = 0; bag < size(); ++bag) {
            m_bags[bag] = viewOf(m_spools[bag]);
            m_context.spills.note(m_spools[bag].spilledBytes());
        }
    }

    /// For bags that will be read again and again. A large one stays as it is.
    void decodeSmallBags() {
        constexpr int64_t mostRows = 64;
        for (Bag& bag : m_bags) {
            if (bag.spool || bag.count > mostRows)
                continue;
            const std::span<Value> tuples = m_context.arena.array<Value>(static_cast<size_t>(bag.count));
            for (const char* record = bag.records.data(); Value & tuple : tuples)
                tuple = Value::tuple(decodeRow(takeSized(record), m_context.arena));
            bag.tuples = tuples;
        }
    }

    Bag& bag(size_t index) { return m_bags[index]; }
    [[nodiscard]] Row row() const { return m_row; }

    /// An INNER input with no rows drops the key.
    [[nodiscard]] bool satisfies(const QList<bool>& inner) const {
        for (size_t bag = 0; bag < size(); ++bag) {
            if (m_bags[bag].count == 0 && inner.value(static_cast<qsizetype>(bag)))
                return false;
        }
        return true;
    }

private:
    Context& m_context;
    std::vector<Spool> m_spools;
    std::vector<Bag> m_bags;
    std::vector<Value> m_row = {Value()};
};

/// Gives one row for each key.
class CollectingPackager : public Packager {
public:
    explicit CollectingPackager(Context& context) : m_group(context) {}

    void attach(Value key, GroupInput& input) final {
        m_group.begin(key);
        m_hasRow = collect(input, m_group);
    }
    bool next(Row& row) final {
        row = m_group.row();
        return std::exchange(m_hasRow, false);
    }

private:
    /// Whether the key has a row.
    virtual bool collect(GroupInput& input, KeyAndBags& group) = 0;

    KeyAndBags m_group;
    bool m_hasRow = false;
};

/// Fills a bag for each input, so every row of the key is held at once.
class PlainPackager final : public CollectingPackager {
public:
    PlainPackager(Context& context, size_t inputs, QList<bool> inner)
        : CollectingPackager(context), m_inputs(inputs), m_inner(std::move(inner)) {}

private:
    bool collect(GroupInput& input, KeyAndBags& group) override {
        if (group.size() != m_inputs)
            group.resize(m_inputs);
        while (input.next())
            group.add(input.input(), input.hold());
        group.end();
        return group.satisfies(m_inner);
    }

    size_t m_inputs;
    QList<bool> m_inner;
};

/// For DISTINCT, whose rows are their own keys.
class KeyPackager final : public CollectingPackager {
public:
    using CollectingPackager::CollectingPackager;

private:
    bool collect(GroupInput& input, KeyAndBags& /*group*/) override {
        while (input.next())
            input.stream();
        return true;
    }
};

/// A record is the key and then one partial result for each aggregate. Each aggregate gets a bag of its own.
class CombinerPackager final : public CollectingPackager {
public:
    using CollectingPackager::CollectingPackager;

private:
    bool collect(GroupInput& input, KeyAndBags& group) override {
        static constexpr std::array<char, 1> noFields = {0};
        while (input.next()) {
            const char* at = input.hold().data();
            const size_t partials = std::max<size_t>(takeLength(at), 1) - 1;
            if (partials > group.size())
                group.resize(partials);
            for (size_t bag = 0; bag < partials; ++bag) {
                if (bag == 0)
                    skipValue(at);
                // After its type, a tuple is encoded just as a row is.
                const char* start = at;
                skipValue(at);
                group.add(bag, static_cast<Kind>(*start) == Kind::Tuple ? Bytes(start + 1, at)
                                                                        : Bytes(noFields.data(), 1));
            }
        }
        group.end();
        return true;
    }
};

/// In accumulative mode: gives a key's rows as several rows of bags, each with one batch.
class BatchPackager final : public Packager {
public:
    BatchPackager(const Shuffle& shuffle, int batchSize, Context& context, GroupState& state)
        : m_batch(context), m_batchSize(batchSize), m_hasMore(state.hasMoreBatches) {
        m_batch.resize(static_cast<size_t>(shuffle.sortOrder.size()));
    }

    void attach(Value key, GroupInput& input) override {
        m_key = key;
        m_input = &input;
        m_hasMore = input.next();
    }

    bool next(Row& row) override {
        if (!m_hasMore)
            return false;
        m_input->release();
        m_batch.begin(m_key);
        bool hasMore = true;
        for (int room = m_batchSize; hasMore && room > 0; --room, hasMore = m_input->next())
            m_batch.add(m_input->input(), m_input->hold());
        m_batch.end();
        m_hasMore = hasMore;
        row = m_batch.row();
        return true;
    }

private:
    KeyAndBags m_batch;
    int m_batchSize;
    bool& m_hasMore;
    Value m_key;
    GroupInput* m_input = nullptr;
};

/// A bag that shows one streamed row at a time.
class StreamedRow {
public:
    explicit StreamedRow(Arena& arena) : m_arena(arena) {}

    void beginGroup() { m_mark = m_arena.mark(); }
    /// It also frees what was computed from the row before.
    [[gnu::always_inline]] void take(GroupInput& input) {
        m_arena.rewind(m_mark);
        m_tuple = Value::tuple(decodeRow(input.stream(), m_arena));
    }
    /// It always shows the row that was taken last.
    [[nodiscard]] Bag bag() const { return {.count = 1, .tuples = {&m_tuple, 1}}; }

private:
    Arena& m_arena;
    Arena::Mark m_mark;
    Value m_tuple;
};

/// For ORDER BY, whose ForEach only flattens the bag: the rows pass one by one.
class LitePackager final : public Packager {
public:
    explicit LitePackager(Context& context) : m_streamed(context.arena) {}

    void attach(Value key, GroupInput& input) override {
        m_row.front() = key;
        m_input = &input;
        m_streamed.beginGroup();
    }
    bool next(Row& row) override {
        if (!m_input->next())
            return false;
        m_streamed.take(*m_input);
        row = m_row;
        return true;
    }

private:
    GroupInput* m_input = nullptr;
    StreamedRow m_streamed;
    Bag m_bag = m_streamed.bag();
    std::array<Value, 2> m_row = {Value(), Value::bag(&m_bag)};
};

/// Holds all inputs but the one that sorts last. For each row of that one it feeds the ForEach that it
/// absorbed, and drains the ForEach before it takes the next.
class JoinPackager final : public Packager {
public:
    JoinPackager(const Operator& package, const Shuffle& shuffle, Context& context)
        : m_context(context), m_forEach(nestedPlanOf(package), context), m_group(context),
          m_streamed(context.arena), m_streamedInput(static_cast<size_t>(shuffle.sortOrder.last())),
          m_inner(package.as<ops::Package>()->inner.value_or(QList<bool>())) {
        m_group.resize(static_cast<size_t>(shuffle.sortOrder.size()));
        m_inner.resize(shuffle.sortOrder.size());
        m_inner[shuffle.sortOrder.last()] = false;
    }

    void attach(Value key, GroupInput& input) override {
        m_input = &input;
        m_group.begin(key);
        bool more = input.next();
        for (; more && input.input() != m_streamedInput; more = input.next())
            m_group.add(input.input(), input.hold());
        m_group.end();
        m_joins = m_group.satisfies(m_inner);
        if (m_joins && more)
            m_group.decodeSmallBags();
        m_group.bag(m_streamedInput) = m_streamed.bag();
        m_streamed.beginGroup();
        m_state = more ? State::AtStreamedRow : State::Done;
    }

    bool next(Row& row) override {
        while (m_state != State::Done) {
            if (m_state == State::AtStreamedRow) {
                m_streamed.take(*m_input);
                if (m_joins)
                    m_forEach.open(m_context.outerRow = m_group.row());
                m_state = State::Draining;
            }
            if (m_joins && m_forEach.next(row))
                return true;
            m_state = m_input->next() ? State::AtStreamedRow : State::Done;
        }
        return false;
    }

private:
    enum class State { AtStreamedRow, Draining, Done };

    Context& m_context;
    Generator m_forEach;
    KeyAndBags m_group;
    StreamedRow m_streamed;
    size_t m_streamedInput;
    QList<bool> m_inner;
    GroupInput* m_input = nullptr;
    bool m_joins = false;
    State m_state = State::Done;
};

/// Merges the filters that the tasks of a bloom join's one input have built.
class BloomPackager final : public Packager {
public:
    explicit BloomPackager(Context& context) : m_arena(context.arena) {}

    void attach(Value /*key*/, GroupInput& input) override {
        while (input.next()) {
            const ArenaScope scope(m_arena);
            m_filter.merge(bloomBitsIn(decodeRow(input.stream(), m_arena)));
        }
        m_isPending = true;
    }

    bool next(Row& row) override {
        m_bits = Value::byteArray(m_filter.bits());
        row = Row(&m_bits, 1);
        return std::exchange(m_isPending, false);
    }

private:
    Arena& m_arena;
    BloomFilter m_filter;
    Value m_bits;
    bool m_isPending = false;
};

} // namespace

std::unique_ptr<Packager> makePackager(const Operator& package, const Shuffle& shuffle, int branch,
                                       Context& context, GroupState& group) {
    const auto& kind = std::get<ops::Package>(package.kind);
    const ShuffleSender* sender = shuffle.senderTo(branch);
    if (!sender || sender->keyOnly)
        return std::make_unique<KeyPackager>(context);
    if (kind.packager == ops::Packager::Join)
        return std::make_unique<JoinPackager>(package, shuffle, context);
    if (kind.packager == ops::Packager::Bloom)
        return std::make_unique<BloomPackager>(context);
    if (kind.packager == ops::Packager::Lite)
        return std::make_unique<LitePackager>(context);
    if (kind.packager == ops::Packager::Combiner || (shuffle.hasBranches() && sender->sendsPartials))
        return std::make_unique<CombinerPackager>(context);
    if (group.batches)
        return std::make_unique<BatchPackager>(shuffle, group.batches->batchSize, context, group);
    return std::make_unique<PlainPackager>(context, shuffle.sortOrder.size(),
                                           kind.inner.value_or(QList<bool>()));
}

} // namespace pigscope::exec
