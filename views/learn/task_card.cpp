#include "views/learn/task_card.h"

#include "core/learn/glossary.h"
#include "views/learn/prose_view.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace pigscope {

TaskCard::TaskCard(QString earlier) : m_earlier(std::move(earlier)), m_column(new QVBoxLayout(this)) {
    m_column->setContentsMargins(13, 11, 13, 11);
    m_column->setSpacing(6);
}

QWidget* TaskCard::prose(const QString& markdown, int pixels) {
    auto* view = new ProseView(markdown, pixels, m_earlier);
    m_earlier += '\n' + markdown;
    connect(view, &ProseView::termChosen, this, &TaskCard::termChosen);
    return view;
}

void TaskCard::paintEvent(QPaintEvent*) {
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.rule);
    painter.setBrush(theme.window);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
}

TermCard::TermCard(const Term& term) : TaskCard(term.name) {
    setObjectName("term");
    QPushButton* all = linkButton("All terms", "allTerms");
    QPushButton* close = linkButton("Close", "closeTerm");
    connect(all, &QPushButton::clicked, this, &TermCard::glossaryRequested);
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    auto* head = new QHBoxLayout;
    head->setSpacing(0);
    head->addWidget(paragraphLabel(term.name, TextRole::Strong), 1);
    head->addWidget(all);
    head->addWidget(close);
    column()->setContentsMargins(13, 6, 8, 10);
    column()->setSpacing(2);
    column()->addLayout(head);
    column()->addWidget(prose(term.meaning, 13));
}

} // namespace pigscope
