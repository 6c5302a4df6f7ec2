#include "views/panels/placeholder.h"

#include "views/style/application_style.h"
#include "views/style/flow_layout.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace pigscope {

Placeholder::Placeholder(const QString& name, QWidget* parent)
    : QWidget(parent), m_text(paragraphLabel({})), m_buttons(new FlowLayout) {
    m_text->setObjectName(name);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 12, 16, 8);
    layout->addWidget(m_text);
    layout->addLayout(m_buttons);
    layout->addStretch();
}

void Placeholder::setMessage(const QString& text, Tone tone, const QList<Remedy>& remedies) {
    m_text->setText(text);
    setTone(m_text, tone);
    m_buttons->clear();
    for (const Remedy& remedy : remedies) {
        QPushButton* button = buttonFor(remedy);
        button->setFlat(false);
        m_buttons->addWidget(button);
    }
}

void Placeholder::addField(QWidget* field) {
    m_buttons->addWidget(field);
}

} // namespace pigscope
