#include "core/formats/text/operator_tree.h"

#include "core/base/wording.h"
#include "core/formats/pasted_text.h"
#include "core/formats/read_plan.h"
#include "core/formats/text/operator_line.h"

#include <QRegularExpression>

namespace pigscope::explain {
namespace {

constexpr qsizetype indentWidth = 4;
const char* const lostIndentation =
    "this line's indentation does not fit the lines above, and only that says which operator feeds which; "
    "copy the plan again with its leading spaces";

/// A line of the drawing: `|   |---Project…`.
struct TreeLine {
    /// From the margin to the text.
    qsizetype column = 0;
    bool isInput = false;
    bool hasBar = false;
    QString text;
};

TreeLine splitDrawing(QStringView line, qsizetype margin) {
    // Pig ends a MapReduce section with dashes on its last operator's line.
    line = withoutClosingDashes(line);
    qsizetype at = marginOf(line);
    const bool hasBar = line.sliced(at).startsWith('|');
    while (at < line.size() && (line[at] == '|' || line[at] == ' '))
        ++at;
    const bool isInput = hasBar && line[at - 1] == '|' && line.sliced(at).startsWith(u"---");
    at += isInput ? 3 : 0;
    return {hasBar ? at - margin : 0, isInput, hasBar, line.sliced(at).toString()};
}

/// A second input of such an operator is really the input of its first, with its indentation lost.
bool takesOneInput(const Operator& op) {
    return op.is<ops::Store>() || op.is<ops::ForEach>() || op.is<ops::Filter>() || op.is<ops::Rearrange>() ||
           op.is<ops::Limit>() || op.is<ops::Cast>() || op.is<ops::ValueOutput>() || op.hasBranches();
}

bool isHalfOfALine(const Operator& op) {
    const auto* unknown = op.as<ops::Unknown>();
    return unknown && (unknown->text.count('(') != unknown->text.count(')') ||
                       unknown->text.count('[') != unknown->text.count(']'));
}

class TreeParser {
public:
    TreeParser(const Block& block, QString file) : m_lines(block.body), m_file(std::move(file)) {}

    Result<Pipeline> parse() {
        while (m_next < m_lines.size()) {
            if (const Result<void> read = readLine(); !read)
                return tl::make_unexpected(read.error());
        }
        closeDownTo(0);
        return m_leaves;
    }

private:
    struct Open {
        Operator op;
        bool isInput = false;
    };

    Result<void> readLine() {
        const Line& line = m_lines[m_next++];
        TreeLine drawn = splitDrawing(line.text, m_margin);
        if (drawn.text.isEmpty())
            return {};
        const std::optional<Operator> op = parseOperator(drawn.text);
        if (!op && !drawn.hasBar) {
            m_prose = m_prose ? m_prose : &line;
            return {};
        }
        if (m_prose)
            return notAnOperator(*m_prose);
        if (!drawn.hasBar)
            m_margin = marginOf(line.text);

        const qsizetype depth = drawn.column / indentWidth;
        const SourceLocation where{m_file, line.number, static_cast<int>(m_margin + drawn.column + 1)};
        if (drawn.column % indentWidth != 0 || depth > m_open.size() || (drawn.hasBar && depth <= 0))
            return failure(where, lostIndentation);
        if (depth >= maxOperatorDepth)
            return nestedTooDeep(where);
        closeDownTo(depth);
        if (!op)
            return readPackagerName(line, drawn);
        if (drawn.isInput && takesOneInput(m_open.last().op) && !m_open.last().op.inputs.isEmpty())
            return failure(where, lostIndentation);
        if (isHalfOfALine(*op))
            return notAnOperator(line);
        m_open << Open{*op, drawn.isInput};
        m_open.last().op.source = where;
        return {};
    }

    /// A constant with a line break in it goes on in the lines below.
    std::optional<Operator> parseOperator(QString text) {
        constexpr qsizetype mostLines = 20;
        std::optional<Operator> op = parseOperatorLine(text);
        const qsizetype end = text.startsWith("Constant(") ? std::min(m_next + mostLines, m_lines.size()) : 0;
        for (qsizetype next = m_next; !op && next < end; ++next) {
            const TreeLine more = splitDrawing(m_lines[next].text, m_margin);
            if (more.isInput || !more.hasBar)
                break;
            text += '\n' + more.text;
            op = parseOperatorLine(text);
            if (op && !op->is<ops::Constant>())
                return std::nullopt;
            m_next = op ? next + 1 : m_next;
        }
        return op;
    }

    /// The packagers under a multi-query package are the only lines without an id.
    Result<void> readPackagerName(const Line& line, const TreeLine& drawn) {
        static const QRegularExpression name(R"(^\w*Packager(\(.*\))?$)");
        if (!m_open.last().op.isPackage(ops::Packager::MultiQuery) || !drawn.text.contains(name))
            return notAnOperator(line);
        m_open.last().op.as<ops::Package>()->parts << drawn.text;
        return {};
    }

    [[nodiscard]] tl::unexpected<Diagnostic> notAnOperator(const Line& line) const {
        const QString text = oneLine(splitDrawing(line.text, 0).text, 40);
        return failure({m_file, line.number},
                       phrase("%1 is not a whole operator: the text is cut short here, or a line was wrapped",
                              inQuotes(text)));
    }

    void closeDownTo(qsizetype depth) {
        while (m_open.size() > depth) {
            Open done = m_open.takeLast();
            settleInputs(done.op);
            Pipeline& siblings = m_open.isEmpty() ? m_leaves
                                 : done.isInput   ? m_open.last().op.inputs
                                                  : m_open.last().op.nested;
            siblings << std::move(done.op);
        }
    }

    const QList<Line>& m_lines;
    QString m_file;
    qsizetype m_next = 0;
    qsizetype m_margin = 0;
    const Line* m_prose = nullptr;
    /// The path from a leaf to the latest operator.
    QList<Open> m_open;
    Pipeline m_leaves;
};

} // namespace

Result<Pipeline> parseOperatorTrees(const Block& block, const QString& file) {
    Result<Pipeline> trees = TreeParser(block, file).parse();
    if (trees && trees->isEmpty())
        return failure({file, block.line}, "no operator follows this heading: the text is cut short");
    return trees;
}

} // namespace pigscope::explain
