#include "views/sidebar/charts.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"
#include "views/style/flow_layout.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

namespace pigscope {

namespace {

/// Parts side by side, as shares of the width. A part that is not nothing can always be seen.
class ShareBar : public QWidget {
public:
    struct Part {
        double share = 0;
        QColor (*colour)(const Theme&, qsizetype) = nullptr;
    };

    ShareBar(QList<Part> parts, int height) : m_parts(std::move(parts)) { setFixedHeight(height); }

protected:
    void paintEvent(QPaintEvent*) override {
        constexpr double least = 3;
        const double room = width() - (least + 1) * static_cast<double>(m_parts.size() - 1);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        double left = 0;
        for (qsizetype index = 0; index < m_parts.size(); ++index) {
            if (m_parts[index].share <= 0)
                continue;
            const double length = std::max(least, m_parts[index].share * room);
            painter.setBrush(m_parts[index].colour(Theme::of(palette()), index));
            painter.drawRoundedRect(QRectF(left, 0, length, height()), 2.5, 2.5);
            left += length + 1;
        }
    }

private:
    QList<Part> m_parts;
};

double shareOf(qint64 part, qint64 whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<qint64>(whole, 1));
}

QColor inkOfInput(const Theme& theme, qsizetype input) {
    return QList{theme.accent.ink, theme.violet.ink, theme.green.ink, theme.amber.ink, theme.arrow}.at(input %
                                                                                                       5);
}

/// One share of the whole width for the input, and none for those before it.
QWidget* legendEntry(const QString& name, qsizetype input) {
    QList<ShareBar::Part> parts(input);
    parts << ShareBar::Part{1, inkOfInput};
    auto* swatch = new ShareBar(parts, 9);
    swatch->setFixedWidth(9 + 4 * static_cast<int>(input));
    auto* entry = new QWidget;
    auto* row = new QHBoxLayout(entry);
    row->setContentsMargins(6, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(swatch);
    row->addSpacing(std::max(5 - 4 * static_cast<int>(input), 0));
    row->addWidget(plainLabel(oneLine(name, 20), TextRole::Muted));
    return entry;
}

QWidget* diffLine(qsizetype number, const QString& text, Tone tone) {
    auto* line = new QFrame;
    line->setProperty("diffLine", true);
    setTone(line, tone);
    QLabel* margin = plainLabel(phrase(tone == Tone::Added ? "%1 +" : "%1 −", number));
    margin->setFont(monoFont(11));
    setTone(margin, tone);
    QLabel* code = paragraphLabel(oneLine(text.trimmed().replace('\t', ' '), 400));
    code->setFont(monoFont(11));
    code->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins(6, 3, 4, 3);
    row->setSpacing(6);
    row->addWidget(margin, 0, Qt::AlignTop);
    row->addWidget(code, 1);
    return line;
}

} // namespace

QWidget* changeBars(const QString& name, qint64 before, qint64 after, Metric::Unit unit) {
    const auto grey = [](const Theme& theme, qsizetype) { return theme.outline; };
    const auto better = [](const Theme& theme, qsizetype) { return theme.green.ink; };
    const auto worse = [](const Theme& theme, qsizetype) { return theme.amber.ink; };
    const qint64 most = std::max(before, after);
    auto* words = new QHBoxLayout;
    words->addWidget(paragraphLabel(name, TextRole::Muted), 1);
    words->addWidget(
        plainLabel(phrase("%1 → %2", quantityText(before, unit), quantityText(after, unit)), TextRole::Strong));
    auto* bars = new QWidget;
    auto* column = new QVBoxLayout(bars);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(words);
    column->addWidget(new ShareBar({{shareOf(before, most), grey}}, 5));
    column->addWidget(new ShareBar({{shareOf(after, most), after <= before ? +better : +worse}}, 5));
    return bars;
}

QWidget* keyChart(const QList<HotKey>& keys, const QStringList& inputs) {
    constexpr qsizetype mostKeys = 3;
    auto* chart = new QWidget;
    chart->setObjectName("keys");
    auto* legend = new QWidget;
    auto* names = new FlowLayout(legend);
    names->addWidget(plainLabel("Rows for each key", TextRole::Muted));
    for (qsizetype input = 0; input < inputs.size(); ++input)
        names->addWidget(legendEntry(inputs[input], input));
    auto* grid = new QGridLayout(chart);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(5);
    grid->setColumnStretch(1, 1);
    grid->addWidget(legend, 0, 0, 1, 3);
    const qint64 most = std::ranges::max(keys, {}, &HotKey::rows).rows;
    for (const HotKey& key : keys.mid(0, mostKeys)) {
        QList<ShareBar::Part> parts;
        QStringList counts;
        for (const qint64 rows : key.rowsByInput) {
            counts << phrase("%1 of %2", quantityText(rows), inputs.value(parts.size()));
            parts << ShareBar::Part{shareOf(rows, most), inkOfInput};
        }
        auto* bar = new ShareBar(parts, 11);
        bar->setToolTip(plainToolTip(listed(counts)));
        bar->setAccessibleName(listed(counts));
        QLabel* name = plainLabel(!key.key.isEmpty() ? oneLine(key.key, 12) : key.holdsNull ? "null" : "''");
        name->setFont(sansFont(12));
        const int row = grid->rowCount();
        grid->addWidget(name, row, 0, Qt::AlignRight);
        grid->addWidget(bar, row, 1);
        grid->addWidget(plainLabel(quantityText(key.rows), TextRole::Muted), row, 2, Qt::AlignRight);
    }
    return chart;
}

QWidget* hunksView(const QList<Hunk>& hunks) {
    auto* view = new QWidget;
    view->setObjectName("fixDiff");
    auto* column = new QVBoxLayout(view);
    column->setContentsMargins({});
    column->setSpacing(0);
    qsizetype growth = 0;
    for (const Hunk& hunk : hunks) {
        if (column->count() > 0)
            column->addSpacing(4);
        for (qsizetype index = 0; index < hunk.removed.size(); ++index)
            column->addWidget(diffLine(hunk.start + index + 1, hunk.removed[index], Tone::Removed));
        for (qsizetype index = 0; index < hunk.added.size(); ++index)
            column->addWidget(diffLine(hunk.start + growth + index + 1, hunk.added[index], Tone::Added));
        growth += hunk.added.size() - hunk.removed.size();
    }
    return view;
}

} // namespace pigscope
