#include "views/text/plan_text_panel.h"

#include "core/compare/diff.h"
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
        layout->addWidget(pane, 1);
        connect(pane, &TextPane::linePicked, this, [this, side](int number) {
            if (const PlanTextLine line = m_lines[side].value(number - 1); !line.stage.isEmpty())
                emit spotPicked({line.stage, line.owner});
        });
    }
    m_fillSoon.setSingleShot(true);
    connect(&m_fillSoon, &QTimer::timeout, this, &PlanTextPanel::fill);
}

void PlanTextPanel::setComparison(const Comparison& comparison) {
    constexpr qsizetype manyLines = 2000;
    m_comparison = comparison;
    m_lit.clear();
    m_isStale = true;
    m_fillSoon.start(m_lines.before.size() > manyLines ? 300 : 0);
}

void PlanTextPanel::light(const QList<Spot>& spots, Tone tone) {
    m_lit = spots;
    m_litTone = tone;
    if (!m_isStale)
        applyLight();
}

void PlanTextPanel::showEvent(QShowEvent*) {
    m_fillSoon.start(0);
}

void PlanTextPanel::fill() {
    if (!isVisible() || !std::exchange(m_isStale, false))
        return;
    const PlanDiff diff(m_comparison.before, m_comparison.after);
    m_panes.after->setVisible(m_comparison.hasAfter());
    for (const Side side : bothSides) {
        const QList<PlanTextLine> lines =
            planTextLines(side == Side::Before ? m_comparison.before : m_comparison.after);
        if (!std::ranges::equal(lines, m_lines[side], {}, &PlanTextLine::text, &PlanTextLine::text)) {
            QStringList texts;
            for (const PlanTextLine& line : lines)
                texts << line.text;
            m_panes[side]->setPlainText(texts.join('\n'));
        }
        m_lines[side] = lines;
        const QHash<int, Tone> tones =
            changedLines(lines, diff, side == Side::Before ? Tone::Removed : Tone::Added);
        m_panes[side]->setLineTones(tones);
        // The first changed operator says more than the list of edges above it.
        for (int number = 1; number <= lines.size(); ++number) {
            if (tones.contains(number) && !lines[number - 1].op.isEmpty()) {
                m_panes[side]->scrollToLine(number);
                break;
            }
        }
    }
    applyLight();
}

void PlanTextPanel::applyLight() {
    const QSet<Spot> lit(m_lit.cbegin(), m_lit.cend());
    for (const Side side : bothSides) {
        QList<int> numbers;
        for (int index = 0; index < m_lines[side].size(); ++index) {
            if (isAbout(m_lines[side][index], lit))
                numbers << index + 1;
        }
        // A vertex is first named in the list of edges; scroll to its plan instead.
        if (numbers.size() > 1 && numbers[0] + 1 < numbers[1] && m_lines[side][numbers[0] - 1].op.isEmpty())
            numbers.swapItemsAt(0, 1);
        m_panes[side]->lightLines(numbers, m_litTone);
    }
}

} // namespace pigscope
