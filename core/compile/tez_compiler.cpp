// A vertex may have any number of inputs, so rows go from one shuffle to the next over an edge, with no file.

#include "core/compile/compiler.h"
#include "core/compile/dag_splitting.h"
#include "core/compile/operators.h"
#include "core/latin/binding/expressions.h"

namespace pigscope::compiler {
namespace {

const QString tezFunctions = "org.apache.pig.backend.hadoop.executionengine.tez.plan.udf.";

class TezCompiler final : public Compiler {
public:
    explicit TezCompiler(const latin::LogicalPlan& logical)
        : Compiler(logical, Engine::Tez), m_bloomsInReducer(logical.bloomsInReducer) {}

private:
    /// Ends `rows` with `output`, which writes to `reader`.
    StageId send(Draft rows, Operator output, Draft& reader, EdgeKind kind) {
        output.writesTo << reader.stage.id;
        append(rows, std::move(output));
        reader.need(rows.stage.id, kind);
        return close(std::move(rows));
    }

    void subscribe(const StageId& shared, Draft& reader, EdgeKind kind) {
        if (std::ranges::none_of(reader.needs, [&](const Need& need) { return need.edge.from == shared; })) {
            endOf(shared).writesTo << reader.stage.id;
            reader.need(shared, kind);
        }
    }

    /// A one-to-one edge gives its reader as many tasks as its writer. With one, a LIMIT needs no further
    /// vertex.
    static void keepToOneTask(const Stage& writer, Draft& reader) {
        if (writer.parallelism.tasks == 1)
            reader.stage.parallelism = writer.parallelism;
    }

    StageId share(Draft rows, const Operator& like) override {
        append(rows, {.kind = ops::ValueOutput{}, .alias = like.alias, .source = like.source});
        return close(std::move(rows));
    }

    Draft readShared(const StageId& shared) override {
        Draft rows = open({.kind = ops::ValueInput{}, .readsFrom = {shared}, .schema = endOf(shared).schema});
        subscribe(shared, rows, EdgeKind::OneToOne);
        keepToOneTask(closed(shared), rows);
        return rows;
    }

    void readScalar(const StageId& shared, Draft& reader, Operator& call) override {
        call.as<ops::Call>()->function.className = tezFunctions + "ReadScalarsTez";
        call.readsFrom = {shared};
        subscribe(shared, reader, EdgeKind::Broadcast);
    }

    Draft shuffle(QList<Keyed> inputs, const Operator& package) override {
        Draft vertex = open(package);
        for (Keyed& input : inputs)
            send(std::move(input.rows), input.rearrange, vertex, EdgeKind::ScatterGather);
        return vertex;
    }

    /// The builder also sends its keys to a vertex that makes one filter of them, and broadcasts it.
    StageId sendWithFilter(Keyed builder, Draft& join) {
        const Operator byFilter =
            rearrangeBy({build::column(0, m_bloomsInReducer ? DataType::ByteArray : DataType::Int)});
        Operator package = packageFor(byFilter, {});
        package.as<ops::Package>()->packager = ops::Packager::Bloom;
        package.schema = {{"filter", DataType::ByteArray}};
        Draft filter = open(package);
        builder.rearrange.as<ops::Rearrange>()->mode = ops::RearrangeMode::BuildBloom;
        builder.rearrange.writesTo = {join.stage.id};
        join.need(send(std::move(builder.rows), builder.rearrange, filter, EdgeKind::ScatterGather),
                  EdgeKind::ScatterGather);
        Draft combining = filter;
        append(combining, byFilter);
        combining.last.writesTo = {filter.stage.id};
        filter.needs.last().edge.combiner =
            m_bloomsInReducer ? Combiner{.distinct = true} : Combiner{{combining.last}};
        return share(std::move(filter), {});
    }

    Draft bloomShuffle(QList<Keyed> inputs, const Operator& package, qsizetype builder) override {
        Draft vertex = open(package);
        const StageId filter = sendWithFilter(inputs.takeAt(builder), vertex);
        for (Keyed& input : inputs) {
            input.rearrange.as<ops::Rearrange>()->mode = ops::RearrangeMode::BloomFilter;
            input.rearrange.readsFrom = {filter};
            subscribe(filter, input.rows, EdgeKind::Broadcast);
            send(std::move(input.rows), input.rearrange, vertex, EdgeKind::ScatterGather);
        }
        return vertex;
    }

    Draft unite(QList<Draft> inputs, const Operator& op) override {
        const Operator rearrange = rearrangeBy({build::star()});
        QList<Keyed> members;
        for (Draft& rows : inputs)
            members << Keyed{std::move(rows), rearrange};
        Draft vertex = shuffle(std::move(members), packageFor(rearrange, {op.schema}, op.alias));
        vertex.stage.alias = op.alias;
        vertex.stage.shufflesUnion = true;
        requestTasks(vertex);
        append(vertex, flattenRows(op.schema, DataType::Bag, DataType::Bag));
        return vertex;
    }

    /// Each task keeps to the limit, and a vertex with one task takes the final rows.
    Draft limit(Draft rows, const Operator& op) override {
        append(rows, op);
        if (rows.stage.parallelism.tasks != 1 && !rows.stage.shufflesUnion) {
            Draft single =
                open({.kind = ops::ValueInput{}, .readsFrom = {rows.stage.id}, .schema = rows.last.schema});
            send(std::move(rows), {.kind = ops::ValueOutput{}}, single, EdgeKind::ScatterGather);
            append(single, op);
            rows = std::move(single);
        }
        rows.stage.parallelism = {Parallelism::Kind::Requested, 1};
        return rows;
    }

    /// Samples the rows on their way to `target`. They wait in a vertex of their own until the vertex that
    /// this gives has worked out their partitions.
    StageId sendPartitioned(Draft rows, Operator by, Draft& target, ops::SampleMethod method,
                            const QString& function) {
        // To read and cast a file again costs less than to write its rows to an edge. Pig does not do it for a
        // file that this batch writes.
        const bool isFile =
            std::ranges::all_of(
                operatorsOf(rows.last),
                [](const Operator* op) { return op->is<ops::Load>() || op->is<ops::ForEach>(); }) &&
            std::ranges::none_of(rows.needs, [](const Need& need) { return need.edge.kind == EdgeKind::File; });
        Draft waiting =
            open(isFile ? rows.last
                        : Operator{.kind = ops::Identity{}, .nested = by.nested, .schema = rows.last.schema});
        if (isFile) {
            for (const Need& need : std::as_const(rows.needs))
                subscribe(need.edge.from, waiting, need.edge.kind);
            append(waiting, by);
        } else {
            waiting.last.readsFrom = {rows.stage.id};
            waiting.need(rows.stage.id, EdgeKind::OneToOne);
            by.writesTo = {waiting.stage.id};
            append(rows, by);
        }
        append(rows, {.kind = ops::Sample{method}});
        append(rows, sampledKeys(by.nested, true));
        const Operator oneKey = rearrangeBy({latin::nullOperator({{}, DataType::ByteArray})});
        const StageId summary =
            share(summarize(std::move(rows), oneKey, DataType::ByteArray, tezFunctions + function), {});
        subscribe(summary, waiting, EdgeKind::Broadcast);
        if (const std::optional<int> tasks = tasksAfterSample())
            target.stage.parallelism = {Parallelism::Kind::Requested, *tasks};
        waiting.last.writesTo = {target.stage.id};
        target.need(close(std::move(waiting)), EdgeKind::ScatterGather);
        return summary;
    }

    Draft sort(Draft rows, const Operator& by, std::optional<qint64> count) override {
        const Schema schema = rows.last.schema;
        Draft sorted = open(packageFor(by, {schema}));
        sendPartitioned(std::move(rows), by, sorted, ops::SampleMethod::Reservoir, "FindQuantilesTez");
        sorted.stage.alias = by.alias;
        sorted.stage.globalSort = true;
        append(sorted, flattenRows(schema, DataType::Tuple, DataType::Bag));
        return count ? limit(std::move(sorted), {.kind = ops::Limit{count}}) : sorted;
    }

    Draft skewedShuffle(Keyed left, Keyed right, const Operator& package) override {
        Draft vertex = open(package);
        const StageId summary = sendPartitioned(std::move(left.rows), left.rearrange, vertex,
                                                ops::SampleMethod::Poisson, "PartitionSkewedKeysTez");
        subscribe(summary, right.rows, EdgeKind::Broadcast);
        send(std::move(right.rows), right.rearrange, vertex, EdgeKind::ScatterGather);
        // Only one of a key's reducers may pad a right row that has no match, and the sample says which.
        if (!package.as<ops::Package>()->inner.value().first())
            subscribe(summary, vertex, EdgeKind::Broadcast);
        return vertex;
    }

    void sendTable(Draft table, const std::optional<Operator>& key, Draft& reader, Operator& join) override {
        join.readsFrom << send(std::move(table), key.value_or(Operator{.kind = ops::ValueOutput{}}), reader,
                               EdgeKind::Broadcast);
    }

    /// Each task counts its own rows, one task adds the counts up, and a third vertex puts the two together.
    Draft rank(Draft rows, const Operator& counter, const Operator& ranker) override {
        Draft stats = open({.kind = ops::Rank{ops::RankPhase::Stats}, .readsFrom = {rows.stage.id}});
        stats.stage.parallelism = {Parallelism::Kind::Requested, 1};
        Draft ranked = open(ranker);
        ranked.last.readsFrom = {rows.stage.id, stats.stage.id};
        keepToOneTask(rows.stage, ranked);
        stats.last.writesTo = {ranked.stage.id};

        const StageId counting = send(std::move(rows), counter, ranked, EdgeKind::OneToOne);
        subscribe(counting, stats, EdgeKind::ScatterGather);
        ranked.need(close(std::move(stats)), EdgeKind::Broadcast);
        return ranked;
    }

    void complete(Plan& plan) override {
        splitIntoDags(plan, [this] { return temporaryStore(); });
    }

    bool m_bloomsInReducer;
};

} // namespace

Plan compileForTez(const latin::LogicalPlan& logical) {
    return TezCompiler(logical).run();
}

} // namespace pigscope::compiler
