#include "core/plan/plan.h"

#include <numeric>

namespace pigscope {
namespace {

constexpr qsizetype bucketCount = 256;

/// Ids that differ only in their last digit share one. Their stages are neighbours, so a rewrite copies few
/// buckets.
qsizetype bucketOf(const StageId& id) {
    size_t key = 0;
    for (const QChar character : QStringView(id.text()).left(id.text().size() - 1))
        key = key * 10 + character.unicode();
    return static_cast<qsizetype>(key % bucketCount);
}

/// Where an edge is among those that leave its stage, or -1. One stage may have thousands.
qsizetype placeOfEdge(const QList<Edge>& outgoing, const StageId& from, const StageId& to,
                      const QList<StageId>& feedersOfTarget) {
    constexpr qsizetype fewEdges = 32;
    if (outgoing.size() > fewEdges) {
        if (feedersOfTarget.size() < outgoing.size() && !feedersOfTarget.contains(from))
            return -1;
        // They are nearly always in the order of their targets' ids.
        qsizetype first = 0;
        for (qsizetype last = outgoing.size() - 1; first < last;) {
            const qsizetype middle = std::midpoint(first, last);
            if (outgoing[middle].to.number() < to.number())
                first = middle + 1;
            else
                last = middle;
        }
        if (outgoing[first].to == to)
            return first;
    }
    const auto found = std::ranges::find(outgoing, to, &Edge::to);
    return found == outgoing.end() ? -1 : found - outgoing.begin();
}

/// Moves whichever part of the list is the shorter.
template <typename Item>
void removeFrom(QList<Item>& list, qsizetype place) {
    if (place < 0)
        return;
    if (place < list.size() / 2) {
        std::shift_right(list.begin(), list.begin() + place + 1, 1);
        place = 0;
    }
    list.removeAt(place);
}

} // namespace

QString engineId(Engine engine) {
    return engine == Engine::Tez ? "tez" : "mr";
}

QString toText(Engine engine) {
    return engine == Engine::Tez ? "Tez" : "MapReduce";
}

Plan::Plan(Engine engine)
    : m_engine(engine), m_context(std::make_shared<PlanContext>()), m_buckets(bucketCount) {}

void Plan::setContext(PlanContext context) {
    for (const Operator* op : operatorsOf(context.physicalSection, Reach::Everything))
        m_ids.skipPast(op->id);
    m_context = std::make_shared<PlanContext>(std::move(context));
}

QList<const Stage*> Plan::stages() const {
    std::vector<std::pair<qsizetype, const Stage*>> placed;
    for (const Bucket& bucket : m_buckets) {
        for (const Node& node : bucket)
            placed.emplace_back(node.position, node.stage.get());
    }
    std::ranges::sort(placed, {}, [](const auto& each) { return each.first; });
    QList<const Stage*> stages(std::ssize(placed));
    std::ranges::transform(placed, stages.begin(), [](const auto& each) { return each.second; });
    return stages;
}

const Stage* Plan::find(const StageId& id) const {
    const Node* node = findNode(id);
    return node ? node->stage.get() : nullptr;
}

const Stage& Plan::stage(const StageId& id) const {
    const Stage* stage = find(id);
    if (!stage)
        qFatal("Plan::stage: there is no stage %s", qPrintable(id.text()));
    return *stage;
}

QList<Edge> Plan::edgesFrom(const StageId& id) const {
    const Node* node = findNode(id);
    return node ? node->outgoing : QList<Edge>();
}

QList<Edge> Plan::edges() const {
    QList<Edge> edges;
    for (const Stage* stage : stages())
        edges << edgesFrom(stage->id);
    return edges;
}

std::optional<Edge> Plan::edge(const StageId& from, const StageId& to) const {
    const QList<Edge> edges = edgesFrom(from);
    const qsizetype place = placeOfEdge(edges, from, to, predecessors(to));
    return place < 0 ? std::nullopt : std::optional(edges[place]);
}

QList<StageId> Plan::successors(const StageId& id) const {
    const QList<Edge> edges = edgesFrom(id);
    QList<StageId> successors;
    successors.reserve(edges.size());
    for (const Edge& edge : edges)
        successors << edge.to;
    return successors;
}

QList<StageId> Plan::predecessors(const StageId& id) const {
    const Node* node = findNode(id);
    return node ? node->predecessors : QList<StageId>();
}

QList<StageId> Plan::changedSince(const Plan& earlier) const {
    QList<StageId> changed;
    for (qsizetype index = 0; index < bucketCount; ++index) {
        if (m_buckets[index].isSharedWith(earlier.m_buckets[index]))
            continue;
        for (const Node& node : m_buckets[index]) {
            const Node* old = earlier.findNode(node.stage->id);
            if (!old || old->stage != node.stage || !old->outgoing.isSharedWith(node.outgoing) ||
                old->predecessors != node.predecessors)
                changed << node.stage->id;
        }
    }
    std::ranges::sort(changed, {}, [&](const StageId& id) { return findNode(id)->position; });
    return changed;
}

StageId Plan::add(Stage stage) {
    claimIds(stage);
    StageId id = stage.id;
    m_buckets[bucketOf(id)].insert(id, {std::make_shared<Stage>(std::move(stage)), {}, {}, m_nextPosition++});
    return id;
}

void Plan::edit(const StageId& id, const std::function<void(Stage&)>& change) {
    auto edited = std::make_shared<Stage>(stage(id));
    change(*edited);
    nodeToEdit(id).stage = edited;
}

void Plan::remove(const StageId& id) {
    // `id` may live in the stage that is about to go.
    const StageId removed = id; // NOLINT(performance-unnecessary-copy-initialization)
    for (const StageId& predecessor : predecessors(removed))
        disconnect(predecessor, removed);
    for (const StageId& successor : successors(removed))
        disconnect(removed, successor);
    m_buckets[bucketOf(removed)].remove(removed);
}

void Plan::connect(const Edge& edge) {
    QList<Edge>& outgoing = nodeToEdit(edge.from).outgoing;
    if (const qsizetype place = placeOfEdge(outgoing, edge.from, edge.to, predecessors(edge.to)); place >= 0) {
        outgoing[place] = edge;
        return;
    }
    outgoing << edge;
    nodeToEdit(edge.to).predecessors << edge.from;
}

void Plan::disconnect(const StageId& from, const StageId& to) {
    // Either id may live in the lists that are edited, so both places are found first.
    QList<Edge>& outgoing = nodeToEdit(from).outgoing;
    QList<StageId>& feeders = nodeToEdit(to).predecessors;
    const qsizetype edgePlace = placeOfEdge(outgoing, from, to, feeders);
    const qsizetype feederPlace = feeders.indexOf(from);
    removeFrom(outgoing, edgePlace);
    removeFrom(feeders, feederPlace);
}

void Plan::reorder(const QList<StageId>& order) {
    for (const StageId& id : order)
        nodeToEdit(id).position = m_nextPosition++;
}

const Plan::Node* Plan::findNode(const StageId& id) const {
    const Bucket& bucket = m_buckets[bucketOf(id)];
    const auto found = bucket.constFind(id);
    return found == bucket.constEnd() ? nullptr : &*found;
}

Plan::Node& Plan::nodeToEdit(const StageId& id) {
    Bucket& bucket = m_buckets[bucketOf(id)];
    const auto found = bucket.find(id);
    if (found == bucket.end())
        qFatal("Plan: there is no stage %s to edit", qPrintable(id.text()));
    return *found;
}

void Plan::claimIds(Stage& stage) {
    bool allHaveIds = true;
    m_ids.skipPast(stage.id);
    for (const Operator* op : operatorsOf(stage, Reach::Everything)) {
        m_ids.skipPast(op->id);
        allHaveIds = allHaveIds && !op->id.isEmpty();
    }
    if (stage.id.isEmpty())
        stage.id = m_ids.nextStage();
    if (allHaveIds)
        return;
    for (Pipeline* pipeline : stage.pipelines()) {
        for (Operator& leaf : *pipeline)
            assignIds(leaf, m_ids);
    }
}

} // namespace pigscope
