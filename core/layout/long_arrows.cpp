#include "core/layout/long_arrows.h"

#include <algorithm>

namespace pigscope {
namespace {

/// Each box is as high as it can be, unless that makes more arrows longer than shorter. Empty with a cycle.
QList<qint32> ranksOf(const LayoutGraph& graph) {
    const qsizetype count = graph.widths.size();
    QList<QList<qint32>> targets(count);
    QList<qsizetype> arriving(count);
    for (const auto& [from, to] : graph.arrows) {
        targets[from] << to;
        ++arriving[to];
    }
    QList<qint32> order;
    for (qint32 box = 0; box < count; ++box) {
        if (arriving[box] == 0)
            order << box;
    }
    QList<qint32> ranks(count);
    QList<qsizetype> waiting = arriving;
    for (qsizetype next = 0; next < order.size(); ++next) {
        const qint32 box = order[next];
        for (const qint32 target : std::as_const(targets[box])) {
            ranks[target] = std::max(ranks[target], ranks[box] + 1);
            if (--waiting[target] == 0)
                order << target;
        }
    }
    if (order.size() < count)
        return {};
    std::ranges::reverse(order);
    const auto rankOf = [&](qint32 box) { return ranks[box]; };
    for (const qint32 box : std::as_const(order)) {
        if (!targets[box].isEmpty() && targets[box].size() >= arriving[box])
            ranks[box] = rankOf(std::ranges::min(targets[box], {}, rankOf)) - 1;
    }
    return ranks;
}

} // namespace

std::optional<FixedRanks> ranksAroundLongArrows(const LayoutGraph& graph) {
    constexpr qsizetype usualCrossings = 1000;
    // Once some go round, a lane of its own for each of the rest would only widen the picture.
    constexpr qint32 longestBesideOthers = 8;
    FixedRanks fixed{ranksOf(graph)};
    if (fixed.ranks.isEmpty())
        return std::nullopt;
    QList<qint32> spans;
    for (const auto& arrow : graph.arrows)
        spans << fixed.spanOf(arrow);
    std::ranges::sort(spans);
    qsizetype crossingsLeft = usualCrossings + graph.arrows.size();
    for (const qint32 span : std::as_const(spans)) {
        crossingsLeft -= span - 1;
        if (crossingsLeft < 0) {
            fixed.longestSpan = std::min(span - 1, longestBesideOthers);
            return fixed;
        }
    }
    return std::nullopt;
}

} // namespace pigscope
