// Multi-query on Tez. A vertex may have any number of outputs, so only its edges stand in the way.

#include "core/base/wording.h"
#include "core/passes/multi_query/shared_rows.h"
#include "core/passes/rule.h"
#include "core/passes/union_elimination/union_criteria.h"
#include "core/plan/planner_calls.h"
#include "core/plan/vertex_groups.h"

#include <QSet>

namespace pigscope {
namespace {

using StageSet = QSet<StageId>;

/// The vertices that feed this one in its own DAG.
QList<StageId> feedersOf(const Plan& plan, const StageId& vertex) {
    QList<StageId> feeders = plan.predecessors(vertex);
    feeders.removeIf([&](const StageId& id) { return plan.stage(id).dag != plan.stage(vertex).dag; });
    return feeders;
}

StageSet withAncestors(const Plan& plan, QList<StageId> pending) {
    StageSet found;
    while (!pending.isEmpty()) {
        if (const StageId id = pending.takeLast(); !found.contains(id)) {
            found << id;
            pending << feedersOf(plan, id);
        }
    }
    return found;
}

QList<StageId> verticesFedBy(const Plan& plan, const StageId& vertex) {
    QList<StageId> fed;
    for (const Edge& edge : plan.edgesFrom(vertex)) {
        if (edge.kind != EdgeKind::File)
            fed << edge.to;
    }
    return fed;
}

/// A table or a scalar needs an edge to itself. A Package or a union takes whatever comes.
bool isSideInput(const Plan& plan, const StageId& source, const StageId& target) {
    return std::ranges::any_of(operatorsOf(plan.stage(target), Reach::Everything), [&](const Operator* op) {
        return (op->is<ops::Join>() || op->is<ops::Call>()) && op->readsFrom.contains(source);
    });
}

/// The vertex whose sample tells this side of a skewed join, or its reducers, which keys are spread.
std::optional<StageId> skewSampleOf(const Plan& plan, const StageId& vertex) {
    for (const StageId& feeder : plan.predecessors(vertex)) {
        if (std::ranges::any_of(operatorsOf(plan.stage(feeder)), summarizesSample))
            return feeder;
    }
    return std::nullopt;
}

/// Where a reader's rows would go from the merged vertex. Those of a union that will go count as its own.
struct Outputs {
    QList<StageId> shared;
    QList<StageId> sideInputs;
    /// These take only one edge from a vertex.
    QList<StageId> keptUnions;
    /// These go only if all their members are merged, as their Stores take just one writer.
    QList<StageId> unionsOfOneWriter;
};

/// Takes the readers in order, and keeps count of the edges that the producer would have.
class VertexSurvey {
public:
    VertexSurvey(const SharedRows& shared, const PassOptions& options)
        : m_plan(shared.plan), m_producer(shared.producer.id), m_options(options) {
        for (const SharedReader& reader : shared.readers)
            m_readers << reader.stage;
        m_fed = m_readers;
    }

    void consider(SharedReader& reader) {
        QList<StageId> sides = feedersOf(m_plan, reader.stage);
        sides.removeOne(m_producer);
        const StageSet behind = withAncestors(m_plan, sides);
        const Outputs outputs = outputsOf(reader.stage);
        if (!checkSides(reader, sides, behind) || !checkOutputs(reader, outputs))
            return;
        for (const StageId& target : outputs.sideInputs)
            m_fedAsSideInput << target;
        for (const StageId& target : outputs.unionsOfOneWriter)
            m_candidates[target] << &reader;
        if (!outputs.unionsOfOneWriter.isEmpty())
            return;
        for (const StageId& target : verticesFedBy(m_plan, reader.stage))
            m_fed << target;
        m_behindMerged += behind;
    }

    /// The members of a union with such a Store are merged all or none.
    void settleCandidates() {
        for (const auto& [target, readers] : m_candidates.asKeyValueRange()) {
            if (readers.size() == unionInputOf(m_plan.stage(target))->readsFrom.size())
                continue;
            for (SharedReader* reader : std::as_const(readers))
                keepForSecondEdge(*reader, target);
        }
    }

private:
    bool checkSides(SharedReader& reader, const QList<StageId>& sides, const StageSet& behind) const {
        const std::optional<StageId> sample = skewSampleOf(m_plan, reader.stage);
        const bool hasOtherSample = sample && skewSampleOf(m_plan, m_producer).value_or(*sample) != *sample;
        const bool waitsForItself = behind.contains(m_producer);
        if (!waitsForItself && !hasOtherSample && !behind.intersects(m_behindMerged))
            return true;
        QList<Evidence> evidence;
        for (const StageId& side : sides)
            evidence << Evidence(m_plan.stage(side), reader.stage);
        reader.keepApart(Obstacle::OtherInput,
                         phrase(waitsForItself ? "%1 also needs a table, a scalar or a sample that is made "
                                                 "from these very rows, so the vertex would wait for itself."
                                               : "%1 needs a table, a scalar or a sample that the vertex could "
                                                 "not tell from one that it already gets.",
                                reader.name),
                         evidence);
        return false;
    }

    Outputs outputsOf(const StageId& reader) {
        Outputs outputs;
        const auto add = [&](const StageId& source, const StageId& target) {
            (isSideInput(m_plan, source, target) ? outputs.sideInputs : outputs.shared) << target;
        };
        for (const StageId& target : verticesFedBy(m_plan, reader)) {
            const Stage& stage = m_plan.stage(target);
            const std::optional<UnionOutlook> outlook =
                unionInputOf(stage) ? std::optional(outlookOf(stage)) : std::nullopt;
            if (outlook == UnionOutlook::Stays) {
                outputs.keptUnions << target;
                continue;
            }
            if (outlook == UnionOutlook::GoesWithOneSource)
                outputs.unionsOfOneWriter << target;
            add(reader, target);
            for (const StageId& beyond : outlook ? verticesFedBy(m_plan, target) : QList<StageId>())
                add(target, beyond);
        }
        return outputs;
    }

    bool checkOutputs(SharedReader& reader, const Outputs& outputs) const {
        for (const StageId& target : outputs.sideInputs + outputs.shared + outputs.keptUnions) {
            const bool isSide = outputs.sideInputs.contains(target);
            const bool isShared = outputs.shared.contains(target);
            if ((isSide && (isShared || outputs.sideInputs.count(target) > 1)) ||
                ((isSide || outputs.keptUnions.contains(target)) && m_fed.contains(target)) ||
                (isShared && m_fedAsSideInput.contains(target))) {
                keepForSecondEdge(reader, target);
                return false;
            }
        }
        return true;
    }

    void keepForSecondEdge(SharedReader& reader, const StageId& target) const {
        const Stage& stage = m_plan.stage(reader.stage);
        reader.keepApart(
            Obstacle::SecondEdge,
            phrase("%1 feeds %2, which these rows already reach another way. Merged, that "
                   "would take two edges.",
                   reader.name, target),
            {m_plan.edge(stage.id, target) ? Evidence(stage, target) : Evidence(stage), m_plan.stage(target)});
    }

    UnionOutlook outlookOf(const Stage& vertex) {
        if (const auto known = m_outlooks.constFind(vertex.id); known != m_outlooks.constEnd())
            return *known;
        const UnionOutlook outlook = unionOutlook(UnionVertex(m_plan, vertex, m_options));
        const bool hasOneSource = std::ranges::all_of(
            unionInputOf(vertex)->readsFrom, [&](const StageId& member) { return m_readers.contains(member); });
        return m_outlooks[vertex.id] =
                   outlook == UnionOutlook::GoesWithOneSource && !hasOneSource ? UnionOutlook::Stays : outlook;
    }

    const Plan& m_plan;
    StageId m_producer;
    const PassOptions& m_options;
    StageSet m_readers;
    StageSet m_fed;
    StageSet m_fedAsSideInput;
    /// All that the side inputs of the merged readers come from.
    StageSet m_behindMerged;
    QHash<StageId, UnionOutlook> m_outlooks;
    /// By union.
    QHash<StageId, QList<SharedReader*>> m_candidates;
};

/// One edge can bring a scalar to both the producer and a reader, but Pig gives the merged vertex two.
QList<PigDefect> secondScalarEdge(const SharedRows& shared) {
    for (const SharedReader& reader : shared.readersWith(std::nullopt)) {
        for (const Operator* op : operatorsOf(shared.plan.stage(reader.stage), Reach::Everything)) {
            if (readsScalar(*op) && !op->readsFrom.isEmpty() &&
                shared.plan.edge(op->readsFrom.first(), shared.producer.id)) {
                const PigDefect defect{
                    PigDefect::Effect::Fails, Engine::Tez, op->source,
                    "it merges this statement into a vertex that already reads the same scalar, and Tez "
                    "rejects the second edge"};
                return {defect.avoidedBy("opt.multiquery", "false")};
            }
        }
    }
    return {};
}

/// The producer takes the place of the first of the merged readers, unless it is there already.
void readFromProducer(Operator& op, const QList<StageId>& readers, const StageId& producer) {
    const StageSet sources(op.readsFrom.cbegin(), op.readsFrom.cend());
    const auto first = std::ranges::find_if(readers, [&](const StageId& id) { return sources.contains(id); });
    if (first == readers.end())
        return;
    if (!sources.contains(producer))
        op.readsFrom.insert(op.readsFrom.indexOf(*first), producer);
    const StageSet merged(readers.begin(), readers.end());
    op.readsFrom.removeIf([&](const StageId& id) { return merged.contains(id); });
}

/// Each target is edited once, since thousands of the readers may feed one union.
void redirectTargets(Plan& plan, const QList<StageId>& readers, const StageId& producer) {
    QHash<StageId, QList<StageId>> readersOfTarget;
    for (const StageId& reader : readers) {
        for (const StageId& target : plan.successors(reader))
            readersOfTarget[target] << reader;
    }
    for (auto target = readersOfTarget.cbegin(); target != readersOfTarget.cend(); ++target) {
        plan.edit(target.key(), [&](Stage& stage) {
            editOperators(stage, Reach::Everything, [&](Operator& op) {
                if (!op.readsFrom.isEmpty())
                    readFromProducer(op, target.value(), producer);
            });
        });
    }
}

void moveEdges(Plan& plan, const StageId& reader, const StageId& producer) {
    for (Edge edge : plan.edgesFrom(reader)) {
        edge.from = producer;
        // A wait for a file is the least that an edge can mean.
        if (edge.kind != EdgeKind::File || !plan.edge(producer, edge.to))
            plan.connect(edge);
    }
    for (const StageId& side : plan.predecessors(reader)) {
        if (side == producer)
            continue;
        Edge edge = plan.edge(side, reader).value();
        edge.to = producer;
        plan.connect(edge);
        replaceTarget(plan, side, reader, producer);
    }
    plan.remove(reader);
}

} // namespace

void surveyVertices(SharedRows& shared, const PassOptions& options) {
    VertexSurvey survey(shared, options);
    for (SharedReader& reader : shared.readers)
        survey.consider(reader);
    survey.settleCandidates();
    shared.pigDefects = secondScalarEdge(shared);
}

Plan mergeVertices(Plan plan, const StageId& producer, const QList<StageId>& readers) {
    Pipeline branches;
    for (const StageId& reader : readers)
        branches << withoutSource(plan.stage(reader).body.first());
    plan.edit(producer, [&](Stage& vertex) {
        Operator output = vertex.body.first();
        const StageSet merged(readers.begin(), readers.end());
        output.writesTo.removeIf([&](const StageId& reader) { return merged.contains(reader); });
        vertex.body = {branchedInto(output, branches, !output.writesTo.isEmpty(), plan.ids())};
        vertex.sharesRows = false;
        vertex.lineage.origins = QList{producer} + readers;
    });
    redirectTargets(plan, readers, producer);
    for (const StageId& reader : readers)
        moveEdges(plan, reader, producer);
    return plan;
}

} // namespace pigscope
