#include "views/results/counter_bars.h"

#include "core/base/wording.h"
#include "views/picture/pane_painter.h"
#include "views/style/text_wrap.h"

#include <QPainter>

namespace pigscope {
namespace {

constexpr qreal barHeight = 4;

/// "137 → 61 bytes", "1.2 MB → 61 bytes".
QString changeText(const QString& from, const QString& to) {
    const bool sharesUnit = from.section(' ', 1) == to.section(' ', 1);
    return phrase("%1 → %2", sharesUnit ? from.section(' ', 0, 0) : from, to);
}

} // namespace

CounterBars::CounterBars(QWidget* parent) : QWidget(parent) {
    setObjectName("bars");
    setAccessibleName("Counters");
    setToolTip("The grey bar is before, and the blue one after");
}

void CounterBars::setRun(const StepRun& run) {
    m_pairs.clear();
    for (const Metric& metric : allMetrics()) {
        const qint64 before = run.before.counters.total.*metric.value;
        const qint64 after = run.after.counters.total.*metric.value;
        const QString text = quantityText(after, metric.unit);
        // Two timings of a local run differ by chance more than by their plans.
        if (metric.unit != Metric::Unit::Microseconds && (before != 0 || after != 0))
            m_pairs << Pair{metric.title, before, after,
                            before == after ? text : changeText(quantityText(before, metric.unit), text)};
    }
    std::stable_partition(m_pairs.begin(), m_pairs.end(), [](const Pair& pair) { return pair.differs(); });

    QStringList lines;
    qreal height = 0;
    for (const Pair& pair : std::as_const(m_pairs)) {
        lines << pair.title + ": " + pair.text;
        height += pair.height();
    }
    setAccessibleDescription(lines.join('\n'));
    setFixedHeight(qCeil(height * uiScale()));
    update();
}

void CounterBars::paintEvent(QPaintEvent*) {
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(uiScale(), uiScale());
    painter.setOpacity(isEnabled() ? 1 : 0.6);
    const qreal room = width() / uiScale();
    qreal top = 0;
    for (const Pair& pair : std::as_const(m_pairs)) {
        const QFont font = sansFont(12, pair.differs() ? QFont::DemiBold : QFont::Normal);
        const qreal textLeft = room - textWidth(pair.text, font);
        paintText(painter, {0, top + 8},
                  QFontMetricsF(sansFont(12)).elidedText(pair.title, Qt::ElideRight, textLeft - 6),
                  sansFont(12), theme.mutedText);
        paintText(painter, {textLeft, top + 8}, pair.text, font, theme.text);
        const auto bar = [&](qint64 value, qreal y, const QColor& colour) {
            const qreal part =
                static_cast<qreal>(value) / static_cast<qreal>(std::max(pair.before, pair.after));
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawRoundedRect(QRectF(0, y, std::max(room * part, value > 0 ? 2.0 : 0.0), barHeight), 2,
                                    2);
        };
        if (pair.differs()) {
            bar(pair.before, top + 18, theme.outline);
            bar(pair.after, top + 19 + barHeight, theme.accent.ink);
        }
        top += pair.height();
    }
}

} // namespace pigscope
