// Multi-query on MapReduce. A job has one shuffle, so readers that reduce can be merged only by sharing it:
// each tags its keys with a branch, and a Demux hands them back.

#include "core/base/wording.h"
#include "core/describe/spelling.h"
#include "core/passes/multi_query/shared_rows.h"
#include "core/passes/rule.h"

#include <span>

namespace pigscope {
namespace {

/// Jobs can share a shuffle only if they are of one kind.
enum class ShuffleKind { Distinct, Plain, Combined };

ShuffleKind shuffleKindOf(const Stage& job) {
    return job.combiner.distinct    ? ShuffleKind::Distinct
           : job.combiner.isEmpty() ? ShuffleKind::Plain
                                    : ShuffleKind::Combined;
}

bool hasOneInput(const Plan& plan, const Stage& job) {
    return operatorsOfKind<ops::Load>(job.map).size() == 1 && plan.predecessors(job.id).size() == 1;
}

bool onlyLoads(const Stage& job) {
    const QList<const Operator*> operators = operatorsOf(job.map);
    return job.body.isEmpty() &&
           (operators.size() == 2 || (operators.size() == 3 && operators[1]->is<ops::ForEach>()));
}

/// Keeps the largest set of reducing readers that can share a shuffle.
void chooseSharers(SharedRows& shared, const QList<SharedReader*>& reducers) {
    const auto kindOf = [&](const SharedReader* reader) {
        return shuffleKindOf(shared.plan.stage(reader->stage));
    };
    const auto count = [&](ShuffleKind kind) { return std::ranges::count(reducers, kind, kindOf); };
    const ShuffleKind largest =
        std::max({ShuffleKind::Distinct, ShuffleKind::Plain, ShuffleKind::Combined},
                 [&](ShuffleKind left, ShuffleKind right) { return count(left) < count(right); });
    for (SharedReader* reader : reducers) {
        const Stage& job = shared.plan.stage(reader->stage);
        const QList<Evidence> evidence = {{job.id, *packageOf(job)}};
        if (kindOf(reader) != largest) {
            reader->keepApart(
                Obstacle::OtherShuffle,
                phrase(job.combiner.isEmpty()
                           ? "%1 has no combiner, and the readers that share a shuffle have one."
                           : "%1 has a combiner that the readers which share a shuffle do not have.",
                       reader->name),
                evidence);
        } else if (!shared.producer.body.isEmpty() && count(largest) == 1) {
            reader->keepApart(
                Obstacle::OtherShuffle,
                phrase("%1 needs a shuffle, and the job that makes the rows has already used its one.",
                       reader->name),
                evidence);
        }
    }
}

/// The branches of a Demux, or the one plan that follows a Package.
Pipeline branchesOf(const Pipeline& plan) {
    if (plan.isEmpty())
        return {};
    return plan.first().is<ops::Demux>() ? plan.first().nested : Pipeline{withoutSource(plan.first())};
}

class JobMerger {
public:
    explicit JobMerger(Plan plan) : m_plan(std::move(plan)) {}

    Plan run(const StageId& producer, const QList<StageId>& readers) {
        QList<StageId> mappers;
        QList<StageId> reducers;
        for (const StageId& reader : readers)
            (m_plan.stage(reader).body.isEmpty() ? mappers : reducers) << reader;
        if (!hasOneInput(m_plan, m_plan.stage(readers.first()))) {
            reload(producer, readers);
        } else if (m_plan.stage(producer).body.isEmpty()) {
            mergeIntoProducer(producer, mappers + reducers);
        } else {
            mergeIntoProducer(producer, mappers);
            mergeWithEachOther(reducers);
        }
        return m_plan;
    }

private:
    void reload(const StageId& producer, const QList<StageId>& readers) {
        const Operator store = m_plan.stage(producer).map.first();
        for (const StageId& reader : readers) {
            m_plan.edit(reader, [&](Stage& job) {
                editOperators(job.map, Reach::Rows, [&](Operator& op) {
                    if (op.is<ops::Load>() && op.as<ops::Load>()->path == store.as<ops::Store>()->path)
                        op = cloned(store.inputs.first(), m_plan.ids());
                });
            });
            for (const StageId& earlier : m_plan.predecessors(producer))
                m_plan.connect({earlier, reader, EdgeKind::File});
        }
        m_plan.remove(producer);
    }

    void mergeIntoProducer(const StageId& producer, const QList<StageId>& readers) {
        if (readers.isEmpty())
            return;
        const bool keepsFile = readers.size() < m_plan.successors(producer).size();
        m_plan.edit(producer, [&](Stage& job) {
            job.sharesRows = false;
            Operator& store = (job.body.isEmpty() ? job.map : job.body).first();
            store = branchedInto(store, takeOver(job, readers), keepsFile, m_plan.ids());
        });
        retire(producer, readers);
    }

    void mergeWithEachOther(const QList<StageId>& readers) {
        if (readers.isEmpty())
            return;
        m_plan.edit(readers.first(), [&](Stage& job) {
            const Operator load = rootOf(job.map.first());
            Operator fork{.id = load.id, .inputs = {load}, .schema = load.schema, .source = load.source};
            job.map = {branchedInto(fork, takeOver(job, readers), false, m_plan.ids())};
        });
        retire(readers.first(), readers.sliced(1));
    }

    void retire(const StageId& heir, const QList<StageId>& jobs) {
        for (const StageId& job : jobs) {
            for (const StageId& next : m_plan.successors(job))
                m_plan.connect({heir, next, EdgeKind::File});
            m_plan.remove(job);
        }
    }

    /// Gives `heir` the shuffle of the readers that have one, and returns their map plans as branches.
    Pipeline takeOver(Stage& heir, const QList<StageId>& readers) {
        QList<Stage> jobs;
        for (const StageId& reader : readers)
            jobs << m_plan.stage(reader);
        heir.lineage.origins = readers.contains(heir.id) ? readers : QList{heir.id} + readers;
        const auto reducers = std::ranges::find_if(jobs, [](const Stage& job) { return !job.body.isEmpty(); });
        if (reducers != jobs.end()) {
            heir.combiner = reducers->combiner;
            heir.body = reducers->body;
            heir.parallelism = reducers->parallelism;
        }
        if (jobs.end() - reducers > 1)
            shareShuffle(heir, {reducers, jobs.end()});
        Pipeline branches;
        for (const Stage& job : std::as_const(jobs))
            branches << withoutSource(job.map.first());
        return branches;
    }

    void shareShuffle(Stage& heir, std::span<Stage> jobs) {
        ops::Package package{packageOf(jobs.front())->as<ops::Package>()->keyType, ops::Packager::MultiQuery};
        for (const Stage& job : jobs) {
            if (packageOf(job)->as<ops::Package>()->keyType != package.keyType)
                package.keyType = DataType::Tuple;
        }
        Pipeline combining;
        Pipeline reducing;
        QList<OperatorId> origins;
        for (Stage& job : jobs) {
            editOperators(job, Reach::Rows, [&](Operator& op) {
                if (auto* rearrange = op.as<ops::Rearrange>()) {
                    rearrange->index = rearrange->branch =
                        rearrange->branch.value_or(0) + static_cast<int>(reducing.size());
                    rearrange->keyType = package.keyType;
                }
            });
            const ops::Package& own = *packageOf(job)->as<ops::Package>();
            package.parts << (own.parts.isEmpty() ? QStringList{spelling(own.packager)} : own.parts);
            origins << packageOf(job)->id;
            combining << branchesOf(job.combiner.plan);
            reducing << branchesOf(job.body);
            // The one task of a GROUP ALL is no reason to hold the others to one.
            if (job.parallelism.tasks > std::max(heir.parallelism.tasks, 1) ||
                (heir.parallelism.tasks == 1 && job.parallelism.tasks == 0))
                heir.parallelism = job.parallelism;
        }
        const auto demux = [&](const Pipeline& branches) {
            const Operator root{.kind = package,
                                .id = m_plan.ids().nextOperator(),
                                .type = DataType::Tuple,
                                .source = heir.source,
                                .lineage = {origins}};
            return Pipeline{{.kind = ops::Demux{},
                             .id = m_plan.ids().nextOperator(),
                             .inputs = {root},
                             .nested = branches,
                             .source = heir.source}};
        };
        heir.body = demux(reducing);
        heir.combiner.plan = combining.isEmpty() ? Pipeline() : demux(combining);
    }

    Plan m_plan;
};

} // namespace

void surveyJobs(SharedRows& shared) {
    const Plan& plan = shared.plan;
    QList<SharedReader*> reducers;
    for (SharedReader& reader : shared.readers) {
        const Stage& job = plan.stage(reader.stage);
        const QList<const Operator*> loads = operatorsOfKind<ops::Load>(job.map);
        if (loads.size() > 1) {
            reader.keepApart(
                Obstacle::OtherInput,
                phrase("The job of %1 loads %2 at once.", reader.name, counted(loads.size(), "input")),
                evidenceIn(job.id, loads));
        } else if (!hasOneInput(plan, job)) {
            reader.keepApart(Obstacle::OtherInput,
                             phrase("%1 must also wait for another job's table or scalar.", reader.name),
                             {job});
        } else if (!job.body.isEmpty()) {
            reducers << &reader;
        }
    }
    chooseSharers(shared, reducers);
    shared.reloads = shared.readersWith(std::nullopt).isEmpty() && onlyLoads(shared.producer) &&
                     std::ranges::all_of(shared.readers, [&](const SharedReader& reader) {
                         return plan.predecessors(reader.stage).size() == 1;
                     });
}

Plan mergeJobs(Plan plan, const StageId& producer, const QList<StageId>& readers) {
    return JobMerger(std::move(plan)).run(producer, readers);
}

} // namespace pigscope
