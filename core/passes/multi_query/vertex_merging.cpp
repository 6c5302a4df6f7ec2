// Multi-query on Tez. A vertex may have any number of outputs, so only its edges stand in the way.

#include "core/base/wording.h"
#include "core/passes/multi_query/shared_rows.h"
#include "core/passes/rule.h"
#include "core/passes/union_elimination/union_criteria.h"
#include "core/plan/vertex_groups.h"

#include <QSet>

namespace pigscope {
namespace {

using StageSet = QSet<StageId>;

StageSet withAncestors(const Plan& plan, QList<StageId> pending) {
    StageSet found;
    while (!pending.isEmpty()) {
        if (const StageId id = pending.takeLast(); !found.contains(id)) {
            found << id;
            pending << plan.predecessors(id);
        }
    }
    return found;
}

/// Whether some operator of `target` reads this very edge. A Package or a union takes whatever comes.
bool isOwnEdge(const Plan& plan, const StageId& source, const StageId& target) {
    const Stage& stage = plan.stage(target);
    const bool gathers = packageOf(stage) || unionInputOf(stage);
    return !gathers || std::ranges::any_of(operatorsOf(stage, Reach::Everything), [&](const Operator* op) {
        return !op->is<ops::UnionInput>() && op->readsFrom.contains(source);
    });
}

bool waitsForSample(const Stage& vertex) {
    return std::ranges::any_of(operatorsOfKind<ops::Rearrange>(vertex), [](const Operator* op) {
        return op->as<ops::Rearrange>()->mode == ops::RearrangeMode::Partition;
    });
}

/// Takes the readers in order, and keeps count of the edges that the producer would have.
class VertexSurvey {
public:
    VertexSurvey(const SharedRows& shared, const PassOptions& options)
        : m_plan(shared.plan), m_producer(shared.producer), m_options(options) {
        for (const SharedReader& reader : shared.readers)
            m_fed << reader.stage;
    }

    void consider(SharedReader& reader) {
        QList<StageId> sides = m_plan.predecessors(reader.stage);
        sides.removeOne(m_producer.id);
        const StageSet behind = withAncestors(m_plan, sides);
        if (!checkSides(reader, sides, behind))
            return;
        StageSet own;
        for (const Edge& edge : m_plan.edgesFrom(reader.stage)) {
            if (edge.kind != EdgeKind::File && !checkEdge(reader, edge.to, own))
                return;
        }
        for (const StageId& successor : m_plan.successors(reader.stage))
            m_fed << successor;
        m_fedByOwnEdge += own;
        m_behindMerged += behind;
        m_hasSample = m_hasSample || waitsForSample(m_plan.stage(reader.stage));
    }

private:
    bool checkSides(SharedReader& reader, const QList<StageId>& sides, const StageSet& behind) const {
        QList<Evidence> evidence;
        bool feedsProducer = false;
        for (const StageId& side : sides) {
            const Stage& stage = m_plan.stage(side);
            evidence << Evidence(stage, reader.stage);
            // One scalar can serve both over the same edge.
            const QList<const Operator*> writers = writersOf(stage, m_producer.id);
            feedsProducer = feedsProducer || (!writers.isEmpty() && writers != writersOf(stage, reader.stage));
        }
        const bool waitsForItself = behind.contains(m_producer.id);
        if (!waitsForItself && !feedsProducer && !behind.intersects(m_behindMerged) &&
            !(m_hasSample && waitsForSample(m_plan.stage(reader.stage))))
            return true;
        reader.keepApart(Obstacle::OtherInput,
                         phrase(waitsForItself ? "%1 also needs a table, a scalar or a sample that is made "
                                                 "from these very rows, so the vertex would wait for itself."
                                               : "%1 needs a table, a scalar or a sample that the vertex could "
                                                 "not tell from one that it already gets.",
                                reader.name),
                         evidence);
        return false;
    }

    bool checkEdge(SharedReader& reader, const StageId& target, StageSet& own) {
        const auto clashes = [&](const StageId& source, const StageId& successor) {
            const bool isOwn = isOwnEdge(m_plan, source, successor);
            if (isOwn)
                own << successor;
            return isOwn ? m_fed.contains(successor) : m_fedByOwnEdge.contains(successor);
        };
        std::optional<StageId> clash = clashes(reader.stage, target) ? std::optional(target) : std::nullopt;
        const Stage& stage = m_plan.stage(target);
        if (!clash && unionInputOf(stage) && !own.contains(target)) {
            const QList<StageId> beyond = m_plan.successors(target);
            const auto found = std::ranges::find_if(
                beyond, [&](const StageId& successor) { return clashes(target, successor); });
            // Once the union is eliminated, its edges are its members'.
            if (found != beyond.end() ? isEliminated(stage) : m_fed.contains(target) && !isEliminated(stage))
                clash = found != beyond.end() ? *found : target;
        }
        if (clash) {
            reader.keepApart(Obstacle::SecondEdge,
                             phrase("%1 feeds %2, which these rows already reach another way. Merged, that "
                                    "would take two edges.",
                                    reader.name, *clash),
                             {Evidence(m_plan.stage(reader.stage), target), m_plan.stage(*clash)});
        }
        return !clash;
    }

    bool isEliminated(const Stage& unionVertex) {
        if (!m_eliminated.contains(unionVertex.id))
            m_eliminated[unionVertex.id] = isMeantForElimination(UnionVertex(m_plan, unionVertex, m_options));
        return m_eliminated.value(unionVertex.id);
    }

    const Plan& m_plan;
    const Stage& m_producer;
    const PassOptions& m_options;
    StageSet m_fed;
    StageSet m_fedByOwnEdge;
    /// All that the side inputs of the merged readers come from.
    StageSet m_behindMerged;
    bool m_hasSample = false;
    QHash<StageId, bool> m_eliminated;
};

void moveEdges(Plan& plan, const StageId& reader, const StageId& producer) {
    for (Edge edge : plan.edgesFrom(reader)) {
        edge.from = producer;
        // A wait for a file is the least that an edge can mean.
        if (edge.kind != EdgeKind::File || !plan.edge(producer, edge.to))
            plan.connect(edge);
        replaceSource(plan, edge.to, reader, {producer});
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
    for (const StageId& reader : readers)
        moveEdges(plan, reader, producer);
    return plan;
}

} // namespace pigscope
