#include "core/formats/graphs/dot_graph.h"

#include "core/base/wording.h"
#include "core/formats/pasted_text.h"
#include "core/layout/dot_helper.h"

#include <QRegularExpression>
#include <QSet>

namespace pigscope {
namespace {

/// Holds the text to the part of the language that Pig and Tez write, and notes the line of each name.
/// cgraph has no limits of its own: groups of nodes at an arrow, or many attributes, would cost it quadratic
/// memory, and an open string or comment would spill into the next graph that it reads.
class DotScreen {
public:
    DotScreen(const QString& text, SourceLocation start) : m_text(text), m_where(std::move(start)) {}

    Result<QHash<QString, int>> run() {
        static const QRegularExpression token(R"(\G[ \t]*+("(?:[^"\\]|\\.)*+"|[\w.]++|->|.))",
                                              QRegularExpression::DotMatchesEverythingOption);
        for (const QRegularExpressionMatch& match : token.globalMatch(m_text)) {
            const QStringView word = match.capturedView(1);
            if (const std::optional<QString> fault = take(word))
                return failure(m_where, *fault);
            m_where.line += static_cast<int>(word.count('\n'));
            m_previous = word == u"\n" ? m_previous : word;
        }
        if (m_depth > 0)
            return failure(m_where, "the graph is cut short: it ends before its closing brace");
        return m_lines;
    }

private:
    std::optional<QString> take(QStringView word) {
        constexpr qsizetype mostAttributes = 64;
        const QChar first = word.front();
        if (first == '=')
            m_attributes << m_previous;
        const QStringView named = first == '[' || first == '{' ? m_previous : QStringView();
        if (!named.isEmpty() && !m_followsArrow)
            m_lines.insert(named.toString().remove('"'), m_where.line);
        m_followsArrow = m_previous == u"->";
        m_isInList = first == '[' || (m_isInList && first != ']');
        m_depth += first == '{' ? 1 : first == '}' ? -1 : 0;
        if (m_depth > maxDotDepth)
            return phrase("subgraphs are nested deeper than the limit of %1", maxDotDepth);

        const bool isName = first.isLetterOrNumber() || first == '_' || (first == '"' && word.size() > 1);
        const bool joinsGroups =
            (word == u"->" && m_previous == u"}") || (first == ',' && !m_isInList) ||
            (m_followsArrow && (first == '{' || word.compare(u"subgraph", Qt::CaseInsensitive) == 0));
        if (joinsGroups || m_attributes.size() > mostAttributes ||
            !(isName || word == u"->" || QStringView(u"{}[]=;,\n").contains(first)))
            return phrase(
                "the graph is damaged at %1. Pig does not escape a double quote in a constant; if the "
                "script has one, use explain without -dot",
                inQuotes(oneLine(word.toString(), 20)));
        return std::nullopt;
    }

    const QString& m_text;
    SourceLocation m_where;
    QStringView m_previous;
    bool m_followsArrow = false;
    bool m_isInList = false;
    int m_depth = 0;
    QSet<QStringView> m_attributes;
    QHash<QString, int> m_lines;
};

/// With the line of each name, which cgraph does not keep.
DotGraph withLines(DotGraph graph, const QHash<QString, int>& lines) {
    for (QList<DotNode>* nodes : {&graph.nodes, &graph.clusters}) {
        for (DotNode& node : *nodes)
            node.line = lines.value(node.name);
    }
    std::ranges::stable_sort(graph.clusters, {}, &DotNode::line);
    return graph;
}

} // namespace

QList<DotSpan> digraphsIn(const QString& text) {
    QList<DotSpan> spans;
    if (!text.contains(u"digraph "))
        return spans;
    int number = 0;
    bool isOpen = false;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        ++number;
        const QStringView content = contentOf(line);
        if (content.startsWith(u"digraph ") && content.endsWith('{')) {
            spans << DotSpan{number, number, line};
            isOpen = true;
        } else if (isOpen) {
            spans.last().lastLine = number;
            spans.last().text = {spans.last().text.begin(), line.end()};
            isOpen = content != u"}";
        }
    }
    return spans;
}

Result<DotGraph> readDotGraph(const DotSpan& span, const QString& file) {
    const SourceLocation start{file, span.line};
    if (span.text.size() > maxDotCharacters)
        return failure(start, phrase("the graph is larger than the limit of %1 MB", maxDotCharacters >> 20));
    const QString text = bareLines(span.text.toString()).trimmed();
    return DotScreen(text, start).run().and_then([&](const QHash<QString, int>& lines) {
        return parseDot(text)
            .map([&](const DotGraph& graph) { return withLines(graph, lines); })
            .map_error([&](const Diagnostic& error) {
                return Diagnostic{{file, span.line + error.location.line - 1}, error.message};
            });
    });
}

} // namespace pigscope
