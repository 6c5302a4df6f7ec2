#include "views/results/lead_column.h"

#include "views/style/application_style.h"
#include "views/style/marks.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>

#include <cmath>

namespace pigscope {
namespace {

int leadWidth() {
    return qRound(310 * std::sqrt(uiScale()));
}

} // namespace

class LeadColumn::Mark : public QWidget {
public:
    void setMark(Tone tone) {
        m_tone = tone;
        setFixedSize(QSize(18, 18) * uiScale());
        setVisible(tone != Tone::Plain);
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = Theme::of(palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(width() / 18.0, width() / 18.0);
        if (m_tone == Tone::Error || m_tone == Tone::Blocking)
            paintBadge(painter, m_tone, {9, 9}, theme);
        else
            paintMark(painter, m_tone, {9, 9}, theme.coloursOf(m_tone).ink);
    }

private:
    Tone m_tone = Tone::Plain;
};

LeadColumn::LeadColumn(const QString& name, QWidget* parent)
    : QScrollArea(parent), m_mark(new Mark), m_headline(paragraphLabel({}, TextRole::Lead)),
      m_parts(new QVBoxLayout) {
    m_headline->setObjectName(name);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(6);
    heading->addWidget(m_mark, 0, Qt::AlignTop);
    heading->addWidget(m_headline, 1);
    m_parts->setSpacing(4);
    m_parts->addLayout(heading);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(14, 8, 10, 2);
    column->setSpacing(0);
    column->addLayout(m_parts);
    column->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedWidth(leadWidth());
}

void LeadColumn::setHeadline(const QString& text, Tone tone) {
    m_headline->setText(text);
    setTone(m_headline, tone);
    m_mark->setMark(tone);
}

void LeadColumn::addPart(QWidget* part) {
    m_parts->addWidget(part);
}

void LeadColumn::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        setFixedWidth(leadWidth());
    QScrollArea::changeEvent(event);
}

} // namespace pigscope
