#pragma once

#include "core/layout/layout_graph.h"

#include <optional>

/// Graphviz makes a node wherever an arrow crosses a rank, and its time grows with the square of their number.
/// In a long chain of unions, each input skips the rest of the chain, and a layout would take minutes.
namespace pigscope {

/// Ranks that Graphviz is given, so that it need not see the longest arrows.
struct FixedRanks {
    /// For each box.
    QList<qint32> ranks;
    /// An arrow that descends by more ranks than this goes round the side of the graph.
    qint32 longestSpan = 0;

    [[nodiscard]] qint32 spanOf(std::pair<qint32, qint32> arrow) const {
        return ranks[arrow.second] - ranks[arrow.first];
    }
};

/// Nothing for a graph that Graphviz can take whole, or that has a cycle.
std::optional<FixedRanks> ranksAroundLongArrows(const LayoutGraph& graph);

} // namespace pigscope
