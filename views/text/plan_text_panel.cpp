#include "views/text/plan_text_panel.h"

#include "core/compare/diff.h"
#include "views/picture/shown_ids.h"
#include "views/text/text_pane.h"

#include <QBoxLayout>

namespace pigscope {
namespace {

QHash<int, Tone> changedLines(const QList<PlanTextLine>& lines, const PlanDiff& diff, Tone tone) {
    QHash<int, Tone> tones;
    for (int index = 0; index < lines.size(); ++index) {
        const PlanTextLine& line = lines[index];
        const Change ofStage = diff.ofStage(line.stage);
        if (ofStage == Change::Added || ofStage == Change::Removed ||
            diff.ofOperator(line.stage, line.owner) != Change::Kept)
            tones[index + 1] = tone;
    }
    return tones;
}

/// The second of two plans is printed with its own ids, and points at those of the picture.
QList<PlanTextLine> linesOn(Side side, const Comparison& comparison) {
    if (side == Side::After && !comparison.hasAfter())
        return {};
    if (side == Side::Before || !comparison.twoPlans)
        return planTextLines(side == Side::Before ? comparison.before : comparison.after);
    const ShownIds ids(comparison);
    QList<PlanTextLine> lines = planTextLines(comparison.twoPlans->second);
    for (PlanTextLine& line : lines) {
        const Spot shown = ids.of(Spot{line.stage, line.owner});
        line = {line.text, shown.stage, shown.op, shown.op};
    }
    return lines;
}

bool isAbout(const PlanTextLine& line, const QSet<Spot>& spots) {
    return spots.contains({line.stage}) || spots.contains({line.stage, line.op}) ||
           spots.contains({line.stage, line.owner});
}

} // namespace

PlanTextPanel::PlanTextPanel(QWidget* parent) : QWidget(parent), m_panes{new TextPane, new TextPane} {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (const Side side : bothSides) {
        TextPane* pane = m_panes[side];
        pane->setObjectName(side == Side::Before ? "beforeText" : "afterText");
        pane->setAccessibleName(side == Side::Before ? "Plan text before" : "Plan text after");
        pane->setUndoRedoEnabled(false);
        layout->addWidget(pane, 1);
        connect(pane, &TextPane::linePicked, this, [this, side](int number) {
            if (const PlanTextLine line = m_texts[side].lines.value(number - 1); !line.stage.isEmpty())
                emit spotPicked({line.stage, line.owner});
        });
    }
    connect(&m_pouring, &QTimer::timeout, this, &PlanTextPanel::pour);
}

void PlanTextPanel::setComparison(const Comparison& comparison) {
    m_comparison = comparison;
    m_lit.clear();
    m_isStale = true;
    m_writing.cancel();
    fill();
}

void PlanTextPanel::light(const QList<Spot>& spots, Tone tone) {
    m_lit = spots;
    m_litTone = tone;
    if (!m_isStale && !isBusy())
        applyLight();
}

void PlanTextPanel::showEvent(QShowEvent*) {
    fill();
}

void PlanTextPanel::fill() {
    if (!isVisible() || !std::exchange(m_isStale, false))
        return;
    m_writing.start(
        [plans = m_comparison, old = m_texts] {
            const PlanDiff diff(plans.before, plans.after);
            Sided<Text> texts;
            for (const Side side : bothSides) {
                const QList<PlanTextLine> lines = linesOn(side, plans);
                texts[side] = {
                    lines, changedLines(lines, diff, side == Side::Before ? Tone::Removed : Tone::Added),
                    std::ranges::equal(lines, old[side].lines, {}, &PlanTextLine::text, &PlanTextLine::text)};
            }
            return texts;
        },
        [this](const Sided<Text>& texts) { take(texts); });
}

void PlanTextPanel::take(const Sided<Text>& texts) {
    m_texts = texts;
    m_panes.after->setVisible(m_comparison.hasAfter());
    for (const Side side : bothSides) {
        if (!texts[side].isShown) {
            m_poured[side] = 0;
            m_panes[side]->clear();
        }
        m_panes[side]->setLineTones(texts[side].tones);
    }
    m_pouring.start();
    pour();
}

void PlanTextPanel::pour() {
    constexpr qsizetype linesAtOnce = 1000;
    bool hasMore = false;
    for (const Side side : bothSides) {
        const QList<PlanTextLine>& lines = m_texts[side].lines;
        qsizetype& next = m_poured[side];
        QString part;
        for (const qsizetype end = std::min(next + linesAtOnce, lines.size()); next < end; ++next)
            part += (next > 0 ? "\n" : "") + lines[next].text;
        QTextCursor cursor(m_panes[side]->document());
        cursor.movePosition(QTextCursor::End);
        // The pane's own cursor stays at the top.
        const int position = m_panes[side]->textCursor().position();
        cursor.insertText(part);
        cursor.setPosition(position);
        m_panes[side]->setTextCursor(cursor);
        hasMore = hasMore || next < lines.size();
    }
    if (!hasMore)
        finish();
}

void PlanTextPanel::finish() {
    m_pouring.stop();
    for (const Side side : bothSides) {
        // The first changed operator says more than the list of edges above it.
        const Text& text = m_texts[side];
        for (int number = 1; number <= text.lines.size(); ++number) {
            if (text.tones.contains(number) && !text.lines.at(number - 1).op.isEmpty()) {
                m_panes[side]->scrollToLine(number);
                break;
            }
        }
    }
    applyLight();
    emit busyChanged();
}

void PlanTextPanel::applyLight() {
    const QSet<Spot> lit(m_lit.cbegin(), m_lit.cend());
    for (const Side side : bothSides) {
        QList<int> numbers;
        const QList<PlanTextLine>& lines = m_texts[side].lines;
        for (int index = 0; !lit.isEmpty() && index < lines.size(); ++index) {
            if (isAbout(lines[index], lit))
                numbers << index + 1;
        }
        // A vertex is first named in the list of edges; scroll to its plan instead.
        if (numbers.size() > 1 && numbers[0] + 1 < numbers[1] && lines[numbers[0] - 1].op.isEmpty())
            numbers.swapItemsAt(0, 1);
        m_panes[side]->lightLines(numbers, m_litTone);
    }
}

} // namespace pigscope
