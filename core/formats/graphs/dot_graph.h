#pragma once

#include "core/base/text_file.h"

#include <QHash>

/// The only reader of Graphviz's language. It hands back plain values, so no caller sees cgraph.
namespace pigscope {

constexpr qsizetype maxDotCharacters = qsizetype{8} << 20;
constexpr int maxDotDepth = 64;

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

/// A `digraph` in a text that may have more around it.
struct DotSpan {
    int line = 0;
    int lastLine = 0;
    QStringView text;
};

/// Pig and Tez begin a graph on a line of its own and end it with a lone brace. The views are into `text`.
QList<DotSpan> digraphsIn(const QString& text);

Result<DotGraph> readDotGraph(const DotSpan& span, const QString& file);

} // namespace pigscope
