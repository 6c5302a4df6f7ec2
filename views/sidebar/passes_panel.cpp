#include "views/sidebar/passes_panel.h"

#include "views/sidebar/step_card.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QPushButton>

namespace pigscope {

PassesPanel::PassesPanel(QWidget* parent)
    : QWidget(parent), m_card(new StepCard), m_list(new OpeningList(m_card)),
      m_fold(linkButton({}, "idlePasses")) {
    m_list->setObjectName("steps");
    m_list->setAccessibleName("Passes and their decisions");
    m_fold->setProperty("fold", "quiet");
    m_fold->setMinimumWidth(1);
    setFocusProxy(m_list);
    auto* foot = new QFrame;
    foot->setProperty("strip", "foot");
    auto* row = new QHBoxLayout(foot);
    row->setContentsMargins(22, 4, 10, 4);
    row->addWidget(m_fold);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_list, 1);
    layout->addWidget(foot);
    foot->hide();
    connect(m_fold, &QPushButton::clicked, this, &PassesPanel::foldClicked);
    connect(m_list, &OpeningList::chosen, this, [this] {
        if (const std::optional<TracePosition> position = positionAt(0))
            emit positionChosen(*position);
    });
}

void PassesPanel::setTrace(const Trace& trace, IdlePasses idle, const TracePosition& position) {
    m_trace = trace;
    m_idle = idle;
    m_steps = stepRowsOf(trace, idle, position);
    m_list->setRows(m_steps.rows);
    m_list->open(std::max(m_steps.rowOf(position), 0));
    m_fold->setText(idle == IdlePasses::Folded ? m_steps.idleText() + " ›" : "Fold what had nothing to do");
    m_fold->parentWidget()->setVisible(!m_steps.idleText().isEmpty());
}

void PassesPanel::setPosition(const TracePosition& position) {
    if (const int row = m_steps.rowOf(position); row >= 0)
        m_list->open(row);
    else
        setTrace(Trace(m_trace), m_idle, position);
}

void PassesPanel::clear() {
    m_trace = Trace();
    m_steps = {};
    m_list->setRows({});
    m_list->open(-1);
    m_fold->parentWidget()->hide();
}

void PassesPanel::setSavings(const QList<Saving>& savings) {
    m_card->setSavings(savings);
}

void PassesPanel::stepBy(int rows) {
    if (const std::optional<TracePosition> next = positionAt(rows)) {
        m_list->open(m_list->openRow() + rows);
        emit positionChosen(*next);
    }
}

std::optional<TracePosition> PassesPanel::positionAt(int rows) const {
    const int row = currentRow() + rows;
    return row >= 0 && row < rowCount() ? std::optional(m_steps.positions[row]) : std::nullopt;
}

} // namespace pigscope
