// A job has one shuffle. Rows that need a second one go through a temporary file into the next job.

#include "core/compile/compiler.h"
#include "core/compile/operators.h"
#include "core/plan/file_links.h"

#include <QSet>

namespace pigscope::compiler {
namespace {

class MapReduceCompiler final : public Compiler {
public:
    explicit MapReduceCompiler(const latin::LogicalPlan& logical) : Compiler(logical, Engine::MapReduce) {}

private:
    StageId share(Draft rows, const Operator& like) override {
        Operator store = temporaryStore();
        store.alias = like.is<ops::Store>() ? like.alias : QString();
        store.source = like.source;
        append(rows, store);
        return close(std::move(rows));
    }

    StageId spill(Draft rows) { return share(std::move(rows), {}); }
    QString fileOf(const StageId& job) { return endOf(job).as<ops::Store>()->path; }

    Draft readShared(const StageId& shared) override {
        const Operator& store = endOf(shared);
        Draft rows =
            open({.kind = ops::Load{fileOf(shared), store.as<ops::Store>()->function}, .schema = store.schema});
        rows.need(shared, EdgeKind::File);
        return rows;
    }

    void readScalar(const StageId& shared, Draft& reader, Operator& call) override {
        call.inputs << build::constant(fileOf(shared), DataType::CharArray);
        call.inputs.last().source = call.source;
        reader.need(shared, EdgeKind::File);
    }

    Draft inMap(Draft rows) override { return rows.isMap() ? rows : readShared(spill(std::move(rows))); }

    /// One map plan that has them all as inputs of `op`.
    Draft merged(const QList<Draft>& maps, const Operator& op) {
        Draft all = open(op);
        for (const Draft& map : maps) {
            all.last.inputs << map.last;
            all.needs << map.needs;
        }
        return all;
    }

    Draft shuffle(QList<Keyed> inputs, const Operator& package) override {
        QList<Draft> maps;
        for (Keyed& input : inputs)
            append(maps.emplace_back(inMap(std::move(input.rows))), input.rearrange);
        Draft map =
            maps.size() == 1 ? maps.first() : merged(maps, {.kind = ops::Union{}, .type = DataType::Tuple});
        Draft job = open(package);
        job.stage.map = {map.last};
        job.needs = map.needs;
        return job;
    }

    Draft unite(QList<Draft> inputs, const Operator& op) override {
        // In the order that Pig prints them: temporary files last.
        std::ranges::stable_sort(inputs, {}, [](const Draft& rows) {
            const auto* load = rows.last.as<ops::Load>();
            return !rows.isMap() ? 2 : load && isTemporaryPath(load->path) ? 1 : 0;
        });
        for (Draft& rows : inputs)
            rows = inMap(std::move(rows));
        return merged(inputs, op);
    }

    /// Each task keeps to the limit, and Pig always adds a job with one reducer for the final rows.
    Draft limit(Draft rows, const Operator& op) override {
        Operator again = op;
        again.alias.clear();
        const bool isFinal = m_limitJobs.contains(rows.stage.id);
        append(rows, op);
        if (isFinal)
            return rows;
        if (rows.stage.globalSort)
            return firstOfSorted(std::move(rows), again);
        if (rows.isMap()) {
            rows = gather(std::move(rows));
            append(rows, again);
        }
        return finalLimit(gather(std::move(rows)), again);
    }

    /// Each reducer of a sort has kept its first rows, and one more job sorts those again.
    Draft firstOfSorted(Draft sorted, const Operator& limit) {
        const Schema schema = sorted.last.schema;
        Operator by = sorted.stage.map.first();
        by.inputs.clear();
        // After a FOREACH the keys may be gone. Under one key, the rows stay in the order of their files.
        if (operatorsOfKind<ops::ForEach>(sorted.last).size() > 1)
            by = rearrangeBy({build::constant("all", DataType::CharArray)}, by.alias);
        Draft first = shuffle({{std::move(sorted), by}}, packageFor(by, {schema}));
        append(first, flattenRows(schema, DataType::Bag, DataType::Tuple));
        return finalLimit(std::move(first), limit);
    }

    Draft finalLimit(Draft rows, const Operator& limit) {
        rows.stage.parallelism = {Parallelism::Kind::Requested, 1};
        append(rows, limit);
        m_limitJobs.insert(rows.stage.id, rows.needs.first().edge.from);
        return rows;
    }

    /// Two readers of the rows: one that samples them with `loader`, and one that gets them all.
    std::pair<Draft, Draft> readTwice(const Draft& rows, const QString& loader) {
        // A file that is loaded as it is can simply be loaded again.
        const bool isFile = rows.isMap() && rows.last.is<ops::Load>() && rows.needs.isEmpty();
        const StageId copy = isFile ? StageId() : spill(rows);
        Draft sample = isFile ? open(rows.last) : readShared(copy);
        FunctionSpec& function = sample.last.as<ops::Load>()->function;
        function = {"org.apache.pig.impl.builtin." + loader, {function.toString().replace('\'', "\\'"), "100"}};
        return {sample, isFile ? rows : readShared(copy)};
    }

    StageId summarizeKeys(Draft sample, const Operator& by, bool withSize, const QString& function) {
        append(sample, sampledKeys(by.nested, withSize));
        Draft summary =
            summarize(std::move(sample), rearrangeBy({build::constant("all", DataType::CharArray)}, by.alias),
                      DataType::CharArray, "org.apache.pig.impl.builtin." + function);
        summary.stage.secondarySort = true;
        return spill(std::move(summary));
    }

    Draft sort(Draft rows, const Operator& by, std::optional<qint64> count) override {
        const Schema schema = rows.last.schema;
        const Operator package = packageFor(by, {schema});
        const Operator flatten = flattenRows(schema, DataType::Tuple, DataType::Bag);
        auto [sample, all] = readTwice(rows, "RandomSampleLoader");
        const StageId sampler = summarizeKeys(std::move(sample), by, false, "FindQuantiles");

        Draft sorted = shuffle({{std::move(all), by}}, package);
        sorted.need(sampler, EdgeKind::File);
        sorted.stage.globalSort = true;
        sorted.stage.quantileFile = fileOf(sampler);
        requestTasks(sorted);
        append(sorted, flatten);
        if (!count)
            return sorted;

        const Operator limit{.kind = ops::Limit{count}};
        append(sorted, limit);
        Draft combiner = sorted;
        append(combiner, by);
        combiner.last.alias.clear();
        sorted.stage.combiner.plan = {combiner.last};
        return firstOfSorted(std::move(sorted), limit);
    }

    Draft skewedShuffle(Keyed left, Keyed right, const Operator& package) override {
        auto [sample, all] = readTwice(left.rows, "PoissonSampleLoader");
        const StageId sampler = summarizeKeys(std::move(sample), left.rearrange, true, "PartitionSkewedKeys");
        right.rearrange.type = DataType::Bag;
        Draft job = shuffle({{std::move(all), left.rearrange}, right}, package);
        job.need(sampler, EdgeKind::File);
        return job;
    }

    void sendTable(Draft table, const std::optional<Operator>&, Draft& reader, Operator& join) override {
        const StageId job = spill(std::move(table));
        join.as<ops::Join>()->tables << fileOf(job);
        reader.need(job, EdgeKind::File);
    }

    Draft rank(Draft rows, const Operator& counter, const Operator& ranker) override {
        // Without keys it counts in a map task.
        if (counter.nested.isEmpty())
            rows = inMap(std::move(rows));
        append(rows, counter);
        Draft ranked = readShared(spill(std::move(rows)));
        append(ranked, ranker);
        return ranked;
    }

    /// Pig makes a LIMIT's job last of all, by cutting a reducer in two. The first half keeps the name of the
    /// Store, and still waits for the second's tables and scalars.
    void complete(Plan& plan) override {
        QList<StageId> jobs = m_limitJobs.keys();
        std::ranges::sort(jobs, {}, &StageId::number);
        for (const StageId& job : std::as_const(jobs)) {
            const StageId first = m_limitJobs.value(job);
            const QString alias = plan.stage(job).body.first().alias;
            plan.edit(first, [&](Stage& half) { half.body.first().alias = alias; });
            for (const StageId& side : plan.predecessors(job)) {
                if (side != first)
                    plan.connect({side, first, EdgeKind::File});
            }
        }
    }

    /// Each with the job before it.
    QHash<StageId, StageId> m_limitJobs;
};

} // namespace

Plan compileForMapReduce(const latin::LogicalPlan& logical) {
    return MapReduceCompiler(logical).run();
}

} // namespace pigscope::compiler
