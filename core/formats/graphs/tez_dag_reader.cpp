// The `.dot` file that Tez writes for each DAG has the vertices, the kind of each edge, and a box for each Load
// and Store. It omits the other operators, the paths, and the vertex groups: members have edges of their own.

#include "core/base/wording.h"
#include "core/formats/graphs/dot_graph.h"
#include "core/formats/plan_forms.h"
#include "core/formats/text/stage_blocks.h"

#include <QRegularExpression>

namespace pigscope {
namespace {

const QString pigVertexMark = "[PigProcessor";

/// Tez writes `scope_5` for `scope-5`.
QString pigName(QString name) {
    const qsizetype last = name.lastIndexOf('_');
    return last < 0 ? name : name.replace(last, 1, '-');
}

EdgeKind edgeKindIn(const QString& label) {
    static const QRegularExpression movement(R"(dataMovement=(\w+))");
    static const QHash<QString, EdgeKind> kinds = {{"SCATTER_GATHER", EdgeKind::ScatterGather},
                                                   {"BROADCAST", EdgeKind::Broadcast},
                                                   {"ONE_TO_ONE", EdgeKind::OneToOne}};
    return kinds.value(movement.match(label).captured(1), EdgeKind::Unknown);
}

/// A box is labelled `vertex[operator]`.
Operator fileOperator(const DotNode& box, OperatorKind kind, const QString& file) {
    const OperatorId id(pigName(box.label.section('[', 1).section(']', 0, 0)));
    return {.kind = std::move(kind), .id = id, .source = {file, box.line}};
}

Result<Plan> planOfDag(const DotGraph& graph, const SourceLocation& start) {
    QHash<QString, DotNode> boxes;
    QHash<QString, Stage> vertices;
    for (const DotNode& node : graph.nodes) {
        if (node.label.contains(pigVertexMark))
            vertices[node.name] = {.id = StageId(pigName(node.label.section('[', 0, 0))),
                                   .source = {start.file, node.line}};
        else if (node.shape == "box")
            boxes[node.name] = node;
    }
    QList<Edge> edges;
    for (const DotEdge& edge : graph.edges) {
        if (vertices.contains(edge.from) && vertices.contains(edge.to))
            edges << Edge{vertices[edge.from].id, vertices[edge.to].id, edgeKindIn(edge.label)};
        else if (boxes.contains(edge.from) && vertices.contains(edge.to))
            vertices[edge.to].body.prepend(fileOperator(boxes[edge.from], ops::Load{}, start.file));
        else if (vertices.contains(edge.from) && boxes.contains(edge.to))
            vertices[edge.from].body << fileOperator(boxes[edge.to], ops::Store{}, start.file);
        else
            return failure({start.file, std::max(vertices.value(edge.from).source.line, start.line)},
                           phrase("the edge from %1 to %2 has an end that the graph lacks",
                                  oneLine(edge.from.section('.', -1)), oneLine(edge.to.section('.', -1))));
    }
    QList<Stage> stages = vertices.values();
    std::ranges::sort(stages, {},
                      [](const Stage& stage) { return std::pair(stage.id.number(), stage.id.text()); });
    if (stages.isEmpty() || std::ranges::any_of(stages, &StageId::isEmpty, &Stage::id))
        return failure(start, "the graph does not name its vertices");

    Plan plan(Engine::Tez);
    plan.setContext({.optimizedByPig = true, .dags = {{oneLine(graph.name), {}}}});
    for (const Stage& stage : std::as_const(stages)) {
        if (const Result<void> added = explain::addStage(plan, stage); !added)
            return tl::make_unexpected(added.error());
    }
    for (const Edge& edge : std::as_const(edges))
        plan.connect(edge);
    return plan;
}

QList<FoundPlan> findTezDags(const QString& text) {
    QList<FoundPlan> plans;
    for (const DotSpan& span : digraphsIn(text)) {
        if (const qsizetype vertices = span.text.count(pigVertexMark))
            plans << FoundPlan{Engine::Tez, span.line, span.lastLine, vertices};
    }
    return plans;
}

Result<ReadPlan> readTezDag(const SourceText& source) {
    const DotSpan span = digraphsIn(source.text).constFirst();
    return readDotGraph(span, source.name)
        .and_then([&](const DotGraph& graph) {
            return planOfDag(graph, {source.name, span.line});
        })
        .and_then([](const Plan& plan) { return completed(plan); });
}

} // namespace

const PlanForm& tezDagForm() {
    static const PlanForm form{"DAG file", findTezDags, readTezDag};
    return form;
}

} // namespace pigscope
