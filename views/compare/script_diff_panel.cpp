#include "views/compare/script_diff_panel.h"

#include "views/text/script_highlighter.h"
#include "views/text/text_pane.h"

#include <QBoxLayout>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>

namespace pigscope {
namespace {

/// How many characters the two lines share at their start and at their end, in whole words.
std::pair<qsizetype, qsizetype> sharedEndsOf(const QString& first, const QString& second) {
    const auto isInWord = [](QChar letter) { return letter.isLetterOrNumber() || letter == '_'; };
    qsizetype head = std::ranges::mismatch(first, second).in1 - first.begin();
    while (head > 0 && isInWord(first[head - 1]))
        --head;
    qsizetype tail =
        std::mismatch(first.rbegin(), first.rend() - head, second.rbegin(), second.rend() - head).first -
        first.rbegin();
    while (tail > 0 && isInWord(first[first.size() - tail]))
        --tail;
    return {head, tail};
}

} // namespace

ScriptDiffPanel::ScriptDiffPanel(QWidget* parent) : QWidget(parent), m_panes{new TextPane, new TextPane} {
    setObjectName("scriptDiff");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (const Side side : bothSides) {
        TextPane* pane = m_panes[side];
        const TextPane* other = side == Side::Before ? m_panes.after : m_panes.before;
        pane->setObjectName(side == Side::Before ? "beforeScript" : "afterScript");
        pane->setAccessibleName(side == Side::Before ? "The first script" : "The second script");
        pane->setUndoRedoEnabled(false);
        // With a bar on one side only, the last lines would not be level.
        pane->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
        new ScriptHighlighter(pane);
        row->addWidget(pane, 1);
        connect(other->verticalScrollBar(), &QScrollBar::valueChanged, pane->verticalScrollBar(),
                &QScrollBar::setValue);
        connect(other->horizontalScrollBar(), &QScrollBar::sliderMoved, pane->horizontalScrollBar(),
                &QScrollBar::setValue);
        connect(pane, &TextPane::linePicked, this, [this, side](int picked) {
            if (const int line = m_diff.columns[side].numbers.value(picked - 1); line > 0)
                emit linePicked(side, line);
        });
    }
}

void ScriptDiffPanel::setDiff(const ScriptDiff& diff) {
    m_diff = diff;
    m_isStale = true;
    fill();
}

void ScriptDiffPanel::light(const Sided<QList<int>>& lines) {
    for (const Side side : bothSides) {
        const QSet<int> wanted(lines[side].begin(), lines[side].end());
        const QList<int>& numbers = m_diff.columns[side].numbers;
        QList<int> rows;
        for (int index = 0; index < numbers.size(); ++index) {
            if (numbers[index] > 0 && wanted.contains(numbers[index]))
                rows << index + 1;
        }
        m_panes[side]->lightLines(rows, Tone::Plain);
    }
}

void ScriptDiffPanel::showEvent(QShowEvent*) {
    fill();
}

void ScriptDiffPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && !m_isStale)
        markWords();
}

void ScriptDiffPanel::fill() {
    if (!isVisible() || !std::exchange(m_isStale, false))
        return;
    for (const Side side : bothSides) {
        const ScriptDiff::Column& column = m_diff.columns[side];
        m_panes[side]->setPlainText(column.lines.join('\n'));
        m_panes[side]->setLineNumbers(column.numbers);
        m_panes[side]->setLineTones(column.tones);
    }
    markWords();
    // The panes may have yet to get their height.
    QTimer::singleShot(0, this, [this] { m_panes.before->scrollToLine(std::max(m_diff.firstChangedRow, 1)); });
}

void ScriptDiffPanel::markWords() {
    constexpr qsizetype mostMarked = 200;
    const Theme& theme = Theme::of(palette());
    Sided<QList<QTextEdit::ExtraSelection>> marks;
    const Sided<ScriptDiff::Column>& columns = m_diff.columns;
    for (int row = 1; row <= columns.before.lines.size() && marks.before.size() < mostMarked; ++row) {
        if (!columns.before.tones.contains(row) || !columns.after.tones.contains(row))
            continue;
        const auto [head, tail] = sharedEndsOf(columns.before.lines[row - 1], columns.after.lines[row - 1]);
        // Lines that share next to nothing are not two versions of one.
        if (head + tail < 4)
            continue;
        for (const Side side : bothSides) {
            const QTextBlock line = m_panes[side]->document()->findBlockByNumber(row - 1);
            const ToneColours colours = theme.coloursOf(columns[side].tones[row]);
            QTextEdit::ExtraSelection words{QTextCursor(line), {}};
            words.cursor.setPosition(line.position() + static_cast<int>(head));
            words.cursor.setPosition(line.position() + line.length() - 1 - static_cast<int>(tail),
                                     QTextCursor::KeepAnchor);
            words.format.setBackground(blended(colours.fill, colours.ink, 0.2F));
            marks[side] << words;
        }
    }
    for (const Side side : bothSides)
        m_panes[side]->setExtraSelections(marks[side]);
}

} // namespace pigscope
