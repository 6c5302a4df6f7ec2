#include "views/panels/find_field.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>

namespace pigscope {

FindField::FindField(QWidget* parent) : QLineEdit(parent), m_count(plainLabel({}, TextRole::Muted)) {
    setObjectName("find");
    setAccessibleName("Find in the plan");
    setPlaceholderText("Find in the plan");
    setToolTip("By alias, operator, path or id");
    setMinimumWidth(130);
    setMaximumWidth(230);
    setAcceptDrops(false);
    m_count->setObjectName("matches");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->addWidget(m_count, 0, Qt::AlignRight);
}

void FindField::setMatches(qsizetype current, qsizetype count) {
    m_count->setText(text().trimmed().isEmpty() ? ""
                     : count == 0               ? "none"
                                                : phrase("%1 of %2", current + 1, count));
    setTextMargins(0, 0, m_count->sizeHint().width(), 0);
}

void FindField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit advanced(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    else if (event->key() == Qt::Key_Escape)
        clear();
    else
        QLineEdit::keyPressEvent(event);
}

} // namespace pigscope
