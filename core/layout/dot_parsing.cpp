#include "core/layout/dot_parsing.h"

#include "core/base/wording.h"

#include <QMutex>
#include <QRegularExpression>

#include <cgraph.h>

#include <memory>

namespace pigscope {

// Not in the anonymous namespace, where QList's own operators would not find them.
QDataStream& operator<<(QDataStream& stream, const DotNode& node) {
    return stream << node.name << node.label << node.shape;
}

QDataStream& operator>>(QDataStream& stream, DotNode& node) {
    return stream >> node.name >> node.label >> node.shape;
}

QDataStream& operator<<(QDataStream& stream, const DotEdge& edge) {
    return stream << edge.from << edge.to << edge.label << edge.isInvisible;
}

QDataStream& operator>>(QDataStream& stream, DotEdge& edge) {
    return stream >> edge.from >> edge.to >> edge.label >> edge.isInvisible;
}

namespace {

QString& cgraphMessages() {
    static QString messages;
    return messages;
}

// Graphviz's strings were not const before version 3.
QString attributeOf(void* object, QByteArray name) {
    return QString::fromUtf8(agget(object, name.data()));
}

DotNode nodeOf(void* object) {
    const QString name = QString::fromUtf8(agnameof(object));
    return {name, attributeOf(object, "label"), attributeOf(object, "shape")};
}

void collectClusters(Agraph_t* parent, QList<DotNode>& clusters) {
    for (Agraph_t* cluster = agfstsubg(parent); cluster; cluster = agnxtsubg(cluster)) {
        clusters << nodeOf(cluster);
        collectClusters(cluster, clusters);
    }
}

DotGraph plainGraph(Agraph_t* parsed) {
    DotGraph graph{QString::fromUtf8(agnameof(parsed))};
    QList<Agedge_t*> edges;
    for (Agnode_t* node = agfstnode(parsed); node; node = agnxtnode(parsed, node)) {
        graph.nodes << nodeOf(node);
        for (Agedge_t* edge = agfstout(parsed, node); edge; edge = agnxtout(parsed, edge))
            edges << edge;
    }
    std::ranges::sort(edges, {}, [](Agedge_t* edge) { return static_cast<quint64>(AGSEQ(edge)); });
    for (Agedge_t* edge : std::as_const(edges)) {
        graph.edges << DotEdge{QString::fromUtf8(agnameof(agtail(edge))),
                               QString::fromUtf8(agnameof(aghead(edge))), attributeOf(edge, "label"),
                               attributeOf(edge, "style") == "invis"};
    }
    collectClusters(parsed, graph.clusters);
    return graph;
}

} // namespace

Result<DotGraph> parseWithCgraph(const QString& text) {
    // Its parser keeps its state in globals.
    static QMutex mutex;
    const QMutexLocker lock(&mutex);
    cgraphMessages().clear();
    agreseterrors();
    const agusererrf earlier = agseterrf([](char* message) {
        cgraphMessages() += QString::fromUtf8(message);
        return 0;
    });
    const std::unique_ptr<Agraph_t, decltype(&agclose)> parsed(agmemread(text.toUtf8().constData()), agclose);
    agseterrf(earlier);
    if (parsed && agerrors() < AGERR)
        return plainGraph(parsed.get());

    static const QRegularExpression place(R"(syntax error in line (\d+) ?(.*))");
    const QRegularExpressionMatch match = place.match(cgraphMessages());
    return failure({.line = std::max(match.captured(1).toInt(), 1)},
                   "the graph is damaged: Graphviz cannot read it " + oneLine(match.captured(2)));
}

QDataStream& operator<<(QDataStream& stream, const DotGraph& graph) {
    return stream << graph.name << graph.nodes << graph.clusters << graph.edges;
}

QDataStream& operator>>(QDataStream& stream, DotGraph& graph) {
    return stream >> graph.name >> graph.nodes >> graph.clusters >> graph.edges;
}

} // namespace pigscope
