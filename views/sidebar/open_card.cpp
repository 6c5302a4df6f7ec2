#include "views/sidebar/open_card.h"

#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace pigscope {

OpenCard::OpenCard(QWidget* parent)
    : QWidget(parent), m_headline(paragraphLabel({}, TextRole::Lead)),
      m_context(paragraphLabel({}, TextRole::Muted)) {
    m_headline->setObjectName("headline");
    m_context->setObjectName("context");
    auto* heading = new QVBoxLayout;
    heading->setContentsMargins(21, 0, 0, 0);
    heading->setSpacing(2);
    heading->addWidget(m_headline);
    heading->addWidget(m_context);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 11, 12, 11);
    column->setSpacing(9);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addLayout(heading);
}

void OpenCard::setHeading(Tone tone, ListRow::Sign sign, const QString& headline, const QString& context) {
    m_tone = tone;
    m_sign = sign;
    m_headline->setText(headline);
    m_context->setText(context);
    setAccessibleName(headline);
    update();
}

void OpenCard::addFixture(QWidget* part) {
    layout()->addWidget(part);
}

QWidget* OpenCard::addSection() {
    auto* section = new QWidget;
    auto* column = new QVBoxLayout(section);
    column->setContentsMargins({});
    addFixture(section);
    return section;
}

QVBoxLayout* OpenCard::renew(QWidget* section) {
    auto* column = static_cast<QVBoxLayout*>(section->layout());
    // The keys go on stepping when the button that had them goes away.
    QWidget* list = section->parentWidget()->parentWidget();
    if (list && section->isAncestorOf(section->window()->focusWidget()))
        list->setFocus();
    // A part may be in the middle of a click, so it goes later.
    while (const QLayoutItem* item = column->takeAt(0)) {
        if (QWidget* part = item->widget()) {
            part->hide();
            part->deleteLater();
        }
        delete item;
    }
    return column;
}

QLabel* OpenCard::cardText(const QString& text) {
    QLabel* label = paragraphLabel(text);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QWidget* OpenCard::foldFor(QWidget* part, const QString& text, const QString& name) {
    QPushButton* link = linkButton(text + " ›", name);
    link->setProperty("fold", true);
    link->setCheckable(true);
    link->setMinimumWidth(1);
    part->hide();
    connect(link, &QPushButton::toggled, part, &QWidget::setVisible);
    return link;
}

void OpenCard::paintEvent(QPaintEvent*) {
    const Theme& theme = Theme::of(palette());
    const bool warns = m_tone == Tone::Blocking || m_tone == Tone::Error;
    const ToneColours colours = warns ? theme.coloursOf(m_tone) : theme.accent;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(blended(theme.panel, colours.ink, 0.42F), 1));
    painter.setBrush(blended(theme.panel, colours.fill, 0.24F));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
    const QPointF centre(18, m_headline->y() + m_headline->fontMetrics().height() / 2.0);
    paintSign(painter, m_sign, m_tone, centre, theme);
}

} // namespace pigscope
