#pragma once

#include "core/base/text_file.h"
#include "core/layout/dot_parsing.h"

#include <QHash>

/// Finds the graphs in a text, and screens each before Graphviz gets it.
namespace pigscope {

constexpr qsizetype maxDotCharacters = qsizetype{8} << 20;
constexpr int maxDotDepth = 64;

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
