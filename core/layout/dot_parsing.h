#pragma once

#include "core/base/diagnostic.h"

#include <QDataStream>

/// Graphviz's language as plain values, so that no caller sees cgraph.
namespace pigscope {

struct DotNode {
    QString name;
    QString label;
    QString shape;
    /// Where its attributes are given. 0 for a node that only edges name.
    int line = 0;
};

struct DotEdge {
    QString from;
    QString to;
    QString label;
    bool isInvisible = false;
};

/// Each list is in the order of the text.
struct DotGraph {
    QString name;
    QList<DotNode> nodes;
    /// The subgraphs at every depth.
    QList<DotNode> clusters;
    QList<DotEdge> edges;
};

/// In this process, which cgraph may end. An error's line counts in the text.
Result<DotGraph> parseWithCgraph(const QString& text);

QDataStream& operator<<(QDataStream& stream, const DotGraph& graph);
QDataStream& operator>>(QDataStream& stream, DotGraph& graph);

} // namespace pigscope
