#include "core/exec/tasks/dataflow.h"

#include "core/base/wording.h"
#include "core/exec/expressions/expression.h"
#include "core/plan/graph.h"
#include "core/plan/planner_calls.h"
#include "core/plan/vertex_groups.h"
#include "core/values/run_error.h"

namespace pigscope::exec {
namespace {

void collectChains(const Operator& op, Chain below, QList<Chain>& chains) {
    below.prepend(&op);
    if (op.inputs.isEmpty())
        chains << below;
    for (const Operator& input : op.inputs)
        collectChains(input, below, chains);
}

bool isRankPhase(const Operator& op, ops::RankPhase phase) {
    return op.is<ops::Rank>() && op.as<ops::Rank>()->phase == phase;
}

QStringList columnNamesOf(const Sender& store) {
    for (const Operator* op : QList{store.op} + store.upstream.mid(0, 1)) {
        QStringList names;
        for (const Field& field : op->schema)
            names << (field.name.isEmpty() ? phrase("$%1", names.size()) : field.name);
        if (!names.isEmpty())
            return names;
    }
    return {};
}

Schema columnsFromLoader(const Operator& load, const storage::SideFiles& sideFiles) {
    const QString& path = load.as<ops::Load>()->path;
    const Result<std::optional<Schema>> columns = storageFormatOf(load).columns(sideFiles);
    if (!columns || !*columns)
        abortAt(load, columns ? phrase("its loader needs a schema file, and %1 has none", inQuotes(path))
                              : columns.error().message);
    return columns->value_or(Schema());
}

/// Pig looks for a schema when it reads the LOAD, and only earlier batches have run by then.
storage::SideFiles sideFilesOf(const StoredSource& source, const Stage& reader) {
    const Location& location = *source.location;
    const bool hasAny = location.format.sideFiles && source.match.writers.first().stage->batch < reader.batch;
    return storage::sideFilesAmong(hasAny ? location.format.sideFiles(location.store->schema)
                                          : QMap<QString, QByteArray>());
}

QList<Sender> sendersOf(const Stage& stage, const std::function<bool(const Operator&)>& wanted) {
    return sendersIn(stage.id, stage.map, wanted) + sendersIn(stage.id, stage.body, wanted);
}

/// Plan text does not print the kind of an edge, but its reader tells.
EdgeKind kindOfEdge(const Plan& plan, const StageId& from, const StageId& to, const Operator* reader) {
    const bool isMainInput = reader && reader->isSource() && !isRankPhase(*reader, ops::RankPhase::Stats);
    const Operator& sourceRoot = rootOf(plan.stage(from).body.first());
    if (!isMainInput || isRankPhase(sourceRoot, ops::RankPhase::Stats))
        return EdgeKind::Broadcast;
    const QList<StageId> routes = routesTo(plan, from, to);
    const EdgeKind printed =
        routes.isEmpty() ? EdgeKind::Unknown : plan.edge(from, routes.first()).value().kind;
    if (printed != EdgeKind::Unknown)
        return printed;
    return reader->is<ops::UnionInput>() ? EdgeKind::RoundRobin : EdgeKind::OneToOne;
}

} // namespace

QList<Chain> chainsOf(const Pipeline& pipeline) {
    QList<Chain> chains;
    for (const Operator& leaf : pipeline)
        collectChains(leaf, {}, chains);
    return chains;
}

Dataflow::Dataflow(const Plan& completePlan, const RunOptions& runOptions,
                   QHash<QString, QList<InputFile>> inputs)
    : plan(completePlan), options(runOptions), byteOrigins(plan), m_inputs(std::move(inputs)), m_stores(plan) {
    for (const Stage* stage : plan.stages())
        addStores(*stage);
    for (const Stage* stage : inDependencyOrder(plan)) {
        addPhases(*stage);
        if (stage->isGroup())
            continue;
        addReaders(*stage);
        if (packageOf(*stage))
            m_shuffleInto[stage->id] = &m_shuffles.emplace_back(plan, *stage, tasksByInputSize(*stage));
        if (packageOf(*stage) && options.broken.fault != ShuffleFault::None &&
            options.broken.stage == stage->id)
            m_shuffles.back().breakWith(options.broken.fault);
        if (stage->kind == StageKind::Vertex)
            addEdgesInto(*stage);
        else
            linkRankTotals(*stage);
    }
    for (Shuffle& shuffle : m_shuffles)
        linkSample(shuffle);
}

void Dataflow::addPhases(const Stage& stage) {
    const auto laterBatch = std::as_const(m_lastWaveOfBatch).lowerBound(stage.batch);
    int wave = laterBatch == m_lastWaveOfBatch.constBegin() ? -1 : *std::prev(laterBatch);
    qint64 bytes = 0;
    for (const StageId& earlier : plan.predecessors(stage.id)) {
        wave = std::max(wave, m_lastWave.value(earlier));
        bytes = std::min(bytes + m_bytesUpstream.value(earlier), qint64{1} << 50);
    }
    const auto add = [&](Phase::Kind kind) {
        if (const Phase phase{kind, &stage, static_cast<int>(phases.size()), wave + 1};
            !phase.pipeline().isEmpty())
            wave = phases.emplace_back(phase).wave;
    };
    add(Phase::Kind::Map);
    add(stage.kind == StageKind::Job ? Phase::Kind::Reduce : Phase::Kind::Vertex);
    m_lastWave[stage.id] = wave;
    m_lastWaveOfBatch[stage.batch] = std::max(wave, m_lastWaveOfBatch.value(stage.batch));
    m_bytesUpstream[stage.id] = bytes;
}

void Dataflow::addStores(const Stage& stage) {
    for (const Sender& sender : sendersOf(stage, &Operator::is<ops::Store>)) {
        const auto& store = std::get<ops::Store>(sender.op->kind);
        const storage::Format format = storageFormatOf(*sender.op);
        const bool isTemporary = format.isTemporary;
        // In plan text, a DUMP is a temporary file that no later stage could read.
        const bool isDump =
            store.shown || (isTemporary && !store.sharedOutput && plan.successors(stage.id).isEmpty());
        if (isTemporary && !isDump) {
            if (!m_files.contains(store.path))
                m_files[store.path] = &m_channels.emplace_back();
            continue;
        }
        Location*& location = m_sharedLocations[store.sharedOutput.value_or(sender.op->id)];
        if (!location) {
            location = &locations.emplace_back();
            location->store = sender.op;
            location->format = format;
            location->columns = columnNamesOf(sender);
            location->isDump = isDump;
            location->path = m_stores.finalPathOf(*sender.op);
            if (options.keepRows || isDump)
                location->kept.emplace();
        }
        m_locationOf[sender.op] = location;
    }
}

void Dataflow::addReaders(const Stage& stage) {
    for (const Operator* op : operatorsOf(stage, Reach::Everything)) {
        if (op->is<ops::Load>())
            addLoad(stage, *op);
        if (const QString path = scalarPathOf(*op); !path.isEmpty() && op->readsFrom.isEmpty())
            addFileRead(stage, *op, path);
        if (isCallOf(*op, "Bloom")) {
            const QList<PlanStore> writers =
                m_stores.writersOf(op->as<ops::Call>()->function.arguments.value(0), stage.id);
            if (Location* location = writers.isEmpty() ? nullptr : locationOf(*writers.first().op)) {
                m_locationOf[op] = location;
                if (!location->kept)
                    location->kept.emplace();
            }
        }
        if (const auto* join = op->as<ops::Join>()) {
            m_tables[op] = &m_sharedTables.emplace_back();
            for (const QString& path : join->tables)
                addFileRead(stage, *op, path);
        }
    }
}

void Dataflow::addLoad(const Stage& stage, const Operator& load) {
    const QString& path = load.as<ops::Load>()->path;
    if (usesTemporaryFile(load))
        return addFileRead(stage, load, path);
    QList<StoredSource>& sources = m_storedSources[&load];
    for (const StoredMatch& match : m_stores.matchesOf(path, stage.id)) {
        if (Location* location = locationOf(*match.writers.first().op)) {
            sources << StoredSource{location, match};
            if (!location->kept)
                location->kept.emplace();
            noteStoresBehind(match.writers, stage.id);
        }
    }
    if (!sources.isEmpty())
        m_loaderColumns[&load] = columnsFromLoader(load, sideFilesOf(sources.first(), stage));
    else if (m_inputs.contains(path))
        m_loaderColumns[&load] = columnsFromLoader(
            load, [&](const QString& name) { return readSideFile(path, name, options.data); });
    if (!sources.isEmpty() && m_stores.coversWhole(path, stage.id))
        return;
    m_readersOfFiles << &load;
    for (const InputFile& file : std::as_const(m_inputs[path]))
        m_bytesUpstream[stage.id] += file.bytes;
}

void Dataflow::addFileRead(const Stage& stage, const Operator& reader, const QString& path) {
    const QList<PlanStore> writers = m_stores.writersOf(path, stage.id);
    if (writers.isEmpty() || !m_files.contains(path))
        abortAt(reader, phrase("it reads Pig's temporary file %1, which no stage of this plan writes", path));
    noteStoresBehind(writers, stage.id);
}

void Dataflow::noteStoresBehind(const QList<PlanStore>& writers, const StageId& reader) {
    for (const PlanStore& writer : writers) {
        QList<const Operator*>& stores = m_storesBehind[{writer.stage->id, reader}];
        if (!stores.contains(writer.op))
            stores << writer.op;
    }
}

void Dataflow::addEdgesInto(const Stage& stage) {
    QHash<StageId, const Operator*> readers;
    for (const Operator* op : operatorsOf(stage.body, Reach::Everything)) {
        for (const StageId& source : verticesOf(plan, op->readsFrom))
            readers[source] = readers.contains(source) && !op->isSource() ? readers[source] : op;
    }
    const Shuffle* shuffle = shuffleInto(stage.id);
    for (const Sender& sender : sendersTo(plan, stage.id)) {
        if ((shuffle && shuffle->senders.contains(sender.op)) || edge(sender.stage, stage.id))
            continue;
        const EdgeKind kind = kindOfEdge(plan, sender.stage, stage.id, readers.value(sender.stage));
        const int partitions = Channel(kind).isPartitioned() ? tasksByInputSize(stage) : 1;
        m_edges[{sender.stage, stage.id}] = &m_channels.emplace_back(kind, partitions);
    }
}

void Dataflow::linkRankTotals(const Stage& stage) {
    const auto isCounter = [](const Operator* op) { return isRankPhase(*op, ops::RankPhase::Counter); };
    for (const Sender& rank : sendersOf(stage, &Operator::is<ops::Rank>)) {
        if (isCounter(rank.op)) {
            m_rankTotals[rank.op] = &m_channels.emplace_back();
            continue;
        }
        const auto* load = rank.upstream.isEmpty() ? nullptr : rank.upstream.last()->as<ops::Load>();
        for (const PlanStore& writer : load ? m_stores.writersOf(load->path, stage.id) : QList<PlanStore>()) {
            const Sender store =
                sendersOf(*writer.stage, [&](const Operator& op) { return &op == writer.op; }).first();
            if (const auto counter = std::ranges::find_if(store.upstream, isCounter);
                counter != store.upstream.end())
                m_rankTotals[rank.op] = m_rankTotals.value(*counter);
        }
        if (!rankTotals(*rank.op))
            abortAt(*rank.op, "no earlier job counts the rows that it ranks");
    }
}

/// The sample must be complete before any of the shuffle's senders starts.
void Dataflow::linkSample(Shuffle& shuffle) {
    if (!shuffle.stage.globalSort && !shuffle.isSkewedJoin())
        return;
    const StageId& first = shuffle.senders.constBegin()->stage;
    for (const StageId& sampler : verticesOf(plan, plan.predecessors(first))) {
        const auto waitsForIt = [&](const ShuffleSender& sender) {
            return m_lastWave[sender.stage] > m_lastWave[sampler];
        };
        const auto writesHere = [&](const Operator& op) {
            return op.is<ops::Store>() || op.writesTo.contains(first);
        };
        for (const Sender& writer : sendersOf(plan.stage(sampler), writesHere)) {
            const auto* store = writer.op->as<ops::Store>();
            Channel* channel = store ? temporaryFile(store->path) : edge(sampler, first);
            if (!channel || std::ranges::none_of(writer.upstream, summarizesSample) ||
                !std::ranges::all_of(shuffle.senders, waitsForIt))
                continue;
            m_samplesBy[sampler] << SampleRoute{&shuffle, channel};
            if (store)
                noteStoresBehind({{&plan.stage(sampler), writer.op}}, first);
            return;
        }
    }
}

QList<Channel*> Dataflow::edgesFrom(const QList<StageId>& sources, const StageId& to) const {
    QList<Channel*> channels;
    for (const StageId& from : verticesOf(plan, sources))
        channels << edge(from, to);
    channels.removeAll(nullptr);
    return channels;
}

std::vector<const Spool*> Dataflow::sideRows(const StageId& stage, const Operator& reader,
                                             qsizetype index) const {
    const auto* join = reader.as<ops::Join>();
    const QList<Channel*> channels =
        reader.readsFrom.isEmpty()
            ? QList{temporaryFile(join ? join->tables.value(index) : scalarPathOf(reader))}
            : edgesFrom(join ? reader.readsFrom.mid(index, 1) : reader.readsFrom, stage);
    if (channels.isEmpty() || !channels.first())
        abortAt(reader, "no stage sends it the relation that it reads");
    std::vector<const Spool*> spools;
    for (const Channel* channel : channels) {
        for (int partition = 0; partition < channel->partitions(); ++partition)
            std::ranges::copy(channel->read(partition), std::back_inserter(spools));
    }
    return spools;
}

std::optional<int> Dataflow::fixedTasks(const Stage& stage) const {
    constexpr int mostTasks = 10'000;
    if (stage.parallelism.kind == Parallelism::Kind::Requested && stage.parallelism.tasks > 0) {
        if (stage.parallelism.tasks > mostTasks)
            abortRun(stage.source, phrase("cannot run %1: PARALLEL %2 is more than the limit of %3", stage.id,
                                          stage.parallelism.tasks, mostTasks));
        return stage.parallelism.tasks;
    }
    const auto needsAllRows = [](const Operator* op) {
        return op->is<ops::Limit>() || isRankPhase(*op, ops::RankPhase::Stats) || summarizesSample(op);
    };
    return std::ranges::any_of(operatorsOf(stage.body), needsAllRows) ? std::optional(1) : std::nullopt;
}

/// Pig too estimates its reducers from the size of the input.
int Dataflow::tasksByInputSize(const Stage& stage) const {
    constexpr qint64 mostByDefault = 16;
    const qint64 splits = (m_bytesUpstream.value(stage.id) + options.splitBytes - 1) / options.splitBytes;
    return fixedTasks(stage).value_or(static_cast<int>(std::clamp<qint64>(splits, 1, mostByDefault)));
}

void Dataflow::stageEnded(const Stage& stage) {
    for (const SampleRoute& route : m_samplesBy.value(stage.id))
        route.shuffle->partitionBySample(*route.channel);
    for (const Operator* join : operatorsOfKind<ops::Join>(stage))
        tablesOf(*join).clear();
    for (Channel* channel : edgesFrom(plan.predecessors(stage.id), stage.id))
        channel->clear();
}

QList<const Operator*> Dataflow::storesBehind(const Edge& edge) const {
    return m_storesBehind.value({edge.from, edge.to});
}

} // namespace pigscope::exec
