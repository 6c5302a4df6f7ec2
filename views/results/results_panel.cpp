#include "views/results/results_panel.h"

#include "views/panels/placeholder.h"

namespace pigscope {

ResultsPanel::ResultsPanel(QWidget* parent)
    : QStackedWidget(parent), m_message(new Placeholder("runMessage")), m_needs(new NeedsPage),
      m_rows(new RowsPage) {
    setObjectName("results");
    for (QWidget* page : QList<QWidget*>{m_message, m_needs, m_rows})
        addWidget(page);
}

void ResultsPanel::showMessage(const QString& text, Tone tone, const QList<Remedy>& remedies) {
    m_message->setMessage(text, tone, remedies);
    setCurrentWidget(m_message);
}

} // namespace pigscope
