#include "views/compare/script_diff.h"

#include "core/base/line_ends.h"
#include "core/base/wording.h"
#include "core/reports/line_diff.h"

namespace pigscope {
namespace {

/// Line ends are no difference, nor is the lack of the last.
QString withEveryLineEnded(const QString& script) {
    const QString text = withLineFeeds(script);
    return text.isEmpty() || text.endsWith('\n') ? text : text + '\n';
}

class DiffWriter {
public:
    explicit DiffWriter(const Sided<QString>& scripts)
        : m_texts{withEveryLineEnded(scripts.before), withEveryLineEnded(scripts.after)},
          m_lines{linesWithEnds(m_texts.before), linesWithEnds(m_texts.after)} {}

    ScriptDiff run() {
        for (const Hunk& hunk : hunksBetween(m_texts.before, m_texts.after)) {
            addShared(hunk.start - m_passed.before);
            addChanged({hunk.removed.size(), hunk.added.size()});
        }
        addShared(m_lines.before.size() - m_passed.before);
        return m_diff;
    }

private:
    void addNote(Side side, const QString& text) {
        m_diff.columns[side].lines << text;
        m_diff.columns[side].numbers << 0;
    }

    void addLines(Side side, qsizetype count, Tone tone) {
        ScriptDiff::Column& column = m_diff.columns[side];
        for (const QString& line : m_lines[side].mid(m_passed[side], count)) {
            // An editor would begin a new line at one of these.
            column.lines << line.chopped(1).replace(QChar::ParagraphSeparator, ' ');
            column.numbers << ++m_passed[side];
            if (tone != Tone::Plain)
                column.tones[static_cast<int>(column.lines.size())] = tone;
        }
    }

    void addShared(qsizetype count) {
        constexpr qsizetype context = 50;
        for (const Side side : bothSides) {
            const bool isCut = count > 3 * context;
            if (isCut) {
                addLines(side, context, Tone::Plain);
                addNote(side,
                        phrase("-- ⋯ %1 that are the same in both", counted(count - 2 * context, "line")));
                m_passed[side] += static_cast<int>(count - 2 * context);
            }
            addLines(side, isCut ? context : count, Tone::Plain);
        }
    }

    void addChanged(const Sided<qsizetype>& counts) {
        if (m_diff.firstChangedRow == 0)
            m_diff.firstChangedRow = static_cast<int>(m_diff.columns.before.lines.size()) + 1;
        for (const Side side : bothSides) {
            addLines(side, counts[side], side == Side::Before ? Tone::Removed : Tone::Added);
            for (qsizetype row = counts[side]; row < std::max(counts.before, counts.after); ++row)
                addNote(side, {});
        }
    }

    Sided<QString> m_texts;
    Sided<QStringList> m_lines;
    Sided<int> m_passed = {};
    ScriptDiff m_diff;
};

} // namespace

ScriptDiff scriptDiffOf(const Sided<QString>& scripts) {
    return DiffWriter(scripts).run();
}

} // namespace pigscope
