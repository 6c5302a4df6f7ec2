#include "core/layout/graphviz_layout.h"

#include "core/layout/long_arrows.h"

#include <QPointF>

#include <gvc.h>

#include <memory>

namespace pigscope {
namespace {

constexpr qreal pointsPerInch = 72;
constexpr qreal gapBetweenBoxes = 28;

QString& graphvizMessages() {
    static QString messages;
    return messages;
}

// Graphviz's strings were not const before version 3.
void setAttribute(void* object, QByteArray name, QByteArray value) {
    QByteArray none;
    agsafeset(object, name.data(), value.data(), none.data());
}

/// In whole millionths, so that no decimal point depends on the locale.
QByteArray inches(qreal points) {
    return QByteArray::number(qRound64(points / pointsPerInch * 1e6)) + "e-6";
}

/// Where the edge's curve crosses a height. The curve only ever descends.
qreal crossing(Agedge_t* edge, qreal height) {
    const qreal straightDown = ND_coord(agtail(edge)).x;
    if (!ED_spl(edge) || ED_spl(edge)->size == 0)
        return straightDown;
    const bezier& curve = ED_spl(edge)->list[0];
    for (size_t first = 0; first + 3 < static_cast<size_t>(curve.size); first += 3) {
        const auto at = [&](qreal t) {
            const auto point = [&](size_t index) {
                return QPointF(curve.list[first + index].x, curve.list[first + index].y);
            };
            const qreal s = 1 - t;
            return s * s * s * point(0) + 3 * s * s * t * point(1) + 3 * s * t * t * point(2) +
                   t * t * t * point(3);
        };
        if (at(1).y() > height)
            continue;
        qreal t = 0.5;
        for (int halving = 2; halving < 16; ++halving)
            t += (at(t).y() > height ? 1.0 : -1.0) / (1 << halving);
        return at(t).x();
    }
    return straightDown;
}

Agnode_t* addBox(Agraph_t* dot, qreal width) {
    Agnode_t* node = agnode(dot, QByteArray::number(agnnodes(dot)).data(), 1);
    setAttribute(node, "shape", "box");
    setAttribute(node, "label", "");
    setAttribute(node, "fixedsize", "true");
    setAttribute(node, "width", inches(width));
    return node;
}

/// Ties each box to its link of a chain that runs from the top to the bottom, and is not drawn.
void fixRanks(Agraph_t* dot, const QList<Agnode_t*>& nodes, const QList<qint32>& ranks) {
    const qint32 lowest = std::ranges::max(ranks);
    QList<Agraph_t*> rows;
    for (Agnode_t* above = nullptr; rows.size() <= lowest;) {
        rows << agsubg(dot, QByteArray::number(rows.size()).data(), 1);
        setAttribute(rows.last(), "rank", "same");
        Agnode_t* link = addBox(dot, 1);
        agsubnode(rows.last(), link, 1);
        if (above)
            agedge(dot, above, link, nullptr, 1);
        above = link;
    }
    for (qsizetype box = 0; box < nodes.size(); ++box)
        agsubnode(rows[ranks[box]], nodes[box], 1);
}

/// An arrow without an edge runs down at `side`.
GraphLayout readLayout(const QList<Agnode_t*>& nodes, const QList<Agedge_t*>& edges, const LayoutGraph& graph,
                       qreal side) {
    // Graphviz's y grows upwards.
    QList<qreal> heights;
    for (Agnode_t* node : nodes)
        heights << ND_coord(node).y;
    std::ranges::sort(heights, std::greater());
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());

    GraphLayout layout;
    for (Agnode_t* node : nodes) {
        layout.ranks << static_cast<qint32>(
            std::ranges::lower_bound(heights, ND_coord(node).y, std::greater()) - heights.begin());
        layout.centres << ND_coord(node).x;
    }
    for (qsizetype index = 0; index < edges.size(); ++index) {
        const auto [from, to] = graph.arrows[index];
        QList<qreal>& lanes = layout.lanes.emplace_back();
        for (qint32 rank = layout.ranks[from] + 1; rank < layout.ranks[to]; ++rank)
            lanes << (edges[index] ? crossing(edges[index], heights[rank]) : side);
    }
    return layout;
}

} // namespace

Result<GraphLayout> layOutWithGraphviz(const LayoutGraph& graph) {
    static const std::unique_ptr<GVC_t, decltype(&gvFreeContext)> context(gvContext(), gvFreeContext);
    graphvizMessages().clear();
    agreseterrors();
    agseterrf([](char* message) {
        graphvizMessages() += QString::fromUtf8(message);
        return 0;
    });

    const std::unique_ptr<Agraph_t, decltype(&agclose)> dot(
        agopen(QByteArray("plan").data(), Agdirected, nullptr), agclose);
    setAttribute(dot.get(), "nodesep", inches(gapBetweenBoxes));
    QList<Agnode_t*> nodes;
    for (const qreal width : graph.widths)
        nodes << addBox(dot.get(), width);
    const std::optional<FixedRanks> fixed = ranksAroundLongArrows(graph);
    if (fixed)
        fixRanks(dot.get(), nodes, fixed->ranks);
    QList<Agedge_t*> edges;
    for (const auto& arrow : graph.arrows) {
        const bool goesRound = fixed && fixed->spanOf(arrow) > fixed->longestSpan;
        edges << (goesRound ? nullptr : agedge(dot.get(), nodes[arrow.first], nodes[arrow.second], nullptr, 1));
    }

    // gvLayout can return 0 after an error.
    const bool laidOut = gvLayout(context.get(), dot.get(), "dot") == 0;
    Result<GraphLayout> layout =
        failure({}, "Graphviz could not lay out the plan: " + graphvizMessages().trimmed());
    if (laidOut && agerrors() < AGERR)
        layout = readLayout(nodes, edges, graph, GD_bb(dot.get()).UR.x + gapBetweenBoxes);
    gvFreeLayout(context.get(), dot.get());
    return layout;
}

} // namespace pigscope
