// Pig's lines begin with a bar, are headings, or directly follow one. Any other line either goes on from the
// one above or is prose, and it goes on if the two together are whole where the first alone is not.

#include "core/formats/text/wrapped_lines.h"

#include "core/formats/pasted_text.h"
#include "core/formats/text/operator_line.h"

#include <QRegularExpression>

namespace pigscope::explain {
namespace {

constexpr qsizetype narrowestWidth = 40;
constexpr qsizetype mostPieces = 500;

qsizetype columnsOf(QStringView line) {
    constexpr qsizetype tabWidth = 8;
    qsizetype columns = 0;
    for (const QChar sign : line)
        columns += sign == '\t' ? tabWidth - columns % tabWidth : 1;
    return columns;
}

bool isOnlyDrawing(QStringView content) {
    return std::ranges::all_of(content, [](QChar sign) { return sign == '|' || sign == ' '; });
}

bool holdsOperators(std::optional<Heading> section) {
    using enum Heading;
    return section == LogicalPlan || section == PhysicalPlan || section == MapPlan || section == CombinePlan ||
           section == ReducePlan || section == VertexPlan || section == EdgeCombiner;
}

bool isUnknownOperator(QStringView line) {
    QStringView text = withoutClosingDashes(contentOf(line));
    while (!text.isEmpty() && QStringView(u"| -").contains(text.front()))
        text = text.sliced(1);
    const std::optional<Operator> op = parseOperatorLine(text.toString());
    return !op || op->is<ops::Unknown>();
}

/// A line put together again, with the places where it was broken.
struct Joined {
    QString text;
    QList<qsizetype> joints;
    /// The index of the first line that is not part of it.
    qsizetype end = 0;
};

/// A break may or may not have swallowed a space. Inside an operator's name, only one of the two is a name.
QString withLikeliestSpaces(const Joined& joined) {
    constexpr qsizetype mostTried = 8;
    if (joined.joints.size() > mostTried || !isUnknownOperator(joined.text))
        return joined.text;
    for (const qsizetype joint : joined.joints) {
        QString other = joined.text;
        joint < other.size() && other[joint] == ' ' ? other.remove(joint, 1) : other.insert(joint, ' ');
        if (!isUnknownOperator(other))
            return other;
    }
    return joined.text;
}

class Unwrapper {
public:
    explicit Unwrapper(const QList<Line>& lines) : m_lines(lines) {
        // A tab may have counted as one column or as several, so a line with one says little.
        for (const Line& line : lines) {
            const QStringView content = contentOf(line.text);
            if (content.startsWith('|') && !content.contains('\t'))
                m_width = std::max(m_width, line.text.size());
        }
        m_isPadded = std::ranges::none_of(lines, [&](const Line& line) {
            return line.text.size() < m_width && contentOf(line.text).startsWith('|');
        });
    }

    QList<Line> run() {
        QList<Line> whole;
        for (qsizetype index = 0; index < m_lines.size();) {
            const Joined joined = lineFrom(index);
            whole << Line{joined.text, m_lines[index].number};
            index = joined.end;
        }
        return whole;
    }

private:
    Joined lineFrom(qsizetype index) {
        static const QRegularExpression listStart(R"(^Tez (?:vertex|DAG) (?:group )?\S++\s++(?:-|<))");
        Joined line{m_lines[index].text, {}, index + 1};
        const QStringView content = contentOf(m_lines[index].text);
        const std::optional<Block> heading = headingIn(content, 0);
        if (heading) {
            m_section = heading->heading;
            m_margin = line.text.first(marginOf(line.text));
        }
        if (content.startsWith(u"Tez ") && content.toString().contains(listStart))
            return listOfStages(line);
        if (heading)
            return m_section == Heading::QuantileFile ? whileFull(line) : line;
        if (!holdsOperators(m_section) || content.isEmpty() || content.startsWith('#') ||
            content.startsWith('-'))
            return line;
        while (isCutInDrawing(line))
            append(line);
        if (isOnlyDrawing(contentOf(line.text)))
            line = withMovedOperator(line);
        if (isOnlyDrawing(contentOf(line.text)) || index < m_proseUntil)
            return line;
        return m_section == Heading::LogicalPlan ? logicalOperator(line) : physicalOperator(line);
    }

    [[nodiscard]] QStringView pieceAt(qsizetype index) const {
        const QStringView text = m_lines[index].text;
        return text.startsWith(m_margin) ? text.sliced(m_margin.size()) : text;
    }

    [[nodiscard]] bool isFull(qsizetype index) const { return columnsOf(m_lines[index].text) >= m_width; }

    [[nodiscard]] bool mayGoOn(const Joined& line) const {
        if (line.end == m_lines.size() || line.joints.size() == mostPieces)
            return false;
        const QStringView content = contentOf(m_lines[line.end].text);
        return !content.startsWith('|') && !content.startsWith(u"#-") && !headingIn(content, 0);
    }

    void append(Joined& line) const {
        const QStringView piece = pieceAt(line.end++);
        if (piece.trimmed().isEmpty())
            return;
        line.joints << line.text.size();
        line.text += swallowed(line.text, piece, isFull(line.end - 2));
        line.text += piece;
    }

    /// What the break took away between two pieces.
    static QString swallowed(QStringView before, QStringView after, bool wasFull) {
        if (before.isEmpty() || before.back().isSpace() || after.front().isSpace())
            return {};
        if (before.endsWith(u" - scope") && after.front().isDigit())
            return "-";
        if (after.startsWith(u"- ") || after.startsWith(u"->") || after.startsWith(u"<-") ||
            before.endsWith(u"->") || before.endsWith(u"<-") ||
            (before.endsWith(u" -") && after.front().isLetterOrNumber()))
            return before.back() == '<' ? "" : " ";
        return wasFull || before.back() == '-' ? "" : " ";
    }

    [[nodiscard]] Joined whileFull(Joined line) const {
        while (isFull(line.end - 1) && !m_isPadded && mayGoOn(line) && !pieceAt(line.end).startsWith(u"----"))
            append(line);
        return line;
    }

    /// Deep in a tree the edge of the screen falls before the text begins.
    [[nodiscard]] bool isCutInDrawing(const Joined& line) const {
        const QStringView last = m_lines[line.end - 1].text;
        return !m_isPadded && last.size() == m_width && line.end < m_lines.size() &&
               line.joints.size() < mostPieces && isOnlyDrawing(contentOf(line.text)) &&
               !(last.endsWith('|') && m_lines[line.end].text.startsWith(last.chopped(1)));
    }

    /// Breaking between words moves a long name to the start of the next line, and leaves its drawing behind.
    /// The line of bars above an input ends where the input began.
    [[nodiscard]] Joined withMovedOperator(const Joined& bars) const {
        constexpr qsizetype narrowestMail = 56;
        const QString drawing = bars.text.left(bars.text.lastIndexOf('|'));
        const auto pieceOrNone = [&](qsizetype index) {
            return index < m_lines.size() ? pieceAt(index) : QStringView();
        };
        const qsizetype inputAt = bars.end + (isOnlyDrawing(pieceOrNone(bars.end)) ? 1 : 0);
        const bool isInput = drawing.size() > m_margin.size() && pieceOrNone(inputAt).startsWith(u"|---");
        if (!isInput && (!mayGoOn(bars) || marginOf(pieceAt(bars.end)) > 0))
            return bars;
        const qsizetype at = isInput ? inputAt : bars.end;
        const QString moved = pieceAt(at).toString();
        if (drawing.size() + moved.section(' ', 0, 0).size() < narrowestMail)
            return bars;
        return {(isInput ? drawing : drawing + "|   ") + moved, {}, at + 1};
    }

    /// Each successor has a comma after it, and a group's line is followed by a comment.
    [[nodiscard]] Joined listOfStages(Joined line) const {
        const bool isGroup = line.text.contains('<');
        for (qsizetype pieces = 0; line.end < m_lines.size() && pieces < mostPieces; ++pieces) {
            const QStringView next = pieceAt(line.end).trimmed();
            const bool goesOn =
                isGroup ? !headingIn(contentOf(line.text), 0) || isFull(line.end - 1)
                        : !contentOf(line.text).endsWith(',') || (next.contains(',') && !next.contains(u"->"));
            if (!goesOn || next.startsWith('#') || next.startsWith('|') ||
                (next.startsWith(u"Tez ") && (isGroup || next.contains(u"->"))))
                break;
            append(line);
        }
        return line;
    }

    [[nodiscard]] Joined logicalOperator(Joined line) const {
        static const QRegularExpression leaf(R"(^(?:\S+: )?\(Name: LOStore)");
        while (mayGoOn(line) && !pieceAt(line.end).trimmed().isEmpty() &&
               !contentOf(m_lines[line.end].text).toString().contains(leaf) &&
               !pieceAt(line.end).startsWith(u"-----"))
            append(line);
        return line;
    }

    Joined physicalOperator(const Joined& first) {
        static const QRegularExpression ending(R"(^[\w\s,\[\]<>-]*+$)");
        if (!mayGoOn(first))
            return first;
        std::optional<Joined> whole = endsLikeOperator(first.text) ? std::optional(first) : std::nullopt;
        Joined line = first;
        bool hasDash = first.text.contains('-');
        while (mayGoOn(line)) {
            const QStringView piece = pieceAt(line.end);
            if (whole &&
                (piece.trimmed().isEmpty() || piece.contains(u" - ") || !piece.toString().contains(ending)))
                break;
            // Prose above an operator is not the start of its name.
            if (!whole && !contentOf(first.text).startsWith('|') && !isFull(line.end - 1) &&
                piece.contains(u"Store(") && !QStringView(line.text).trimmed().endsWith(':'))
                return first;
            append(line);
            // Most prose has no dash, and need not be searched again with each line that is added.
            hasDash = hasDash || piece.contains('-');
            if (hasDash && endsLikeOperator(line.text))
                whole = line;
        }
        if (!whole) {
            m_proseUntil = line.end;
            return first;
        }
        if (!whole->joints.isEmpty())
            whole->text = withLikeliestSpaces(*whole);
        return *whole;
    }

    const QList<Line>& m_lines;
    /// Of the screen, if it broke any line.
    qsizetype m_width = narrowestWidth;
    /// Some terminals copy every line at the width of the screen.
    bool m_isPadded = false;
    std::optional<Heading> m_section;
    QString m_margin;
    qsizetype m_proseUntil = 0;
};

} // namespace

QList<Line> unwrapped(const QList<Line>& lines) {
    return Unwrapper(lines).run();
}

} // namespace pigscope::explain
