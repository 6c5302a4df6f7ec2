#pragma once

#include "views/results/needs_page.h"
#include "views/results/rows_page.h"

#include <QStackedWidget>

namespace pigscope {

class Placeholder;

/// The Rows tab: a run's rows, what a run needs, or a sentence.
class ResultsPanel : public QStackedWidget {
public:
    explicit ResultsPanel(QWidget* parent = nullptr);

    void showMessage(const QString& text, Tone tone, const QList<Remedy>& remedies);

    [[nodiscard]] NeedsPage* needs() const { return m_needs; }
    [[nodiscard]] RowsPage* rows() const { return m_rows; }

private:
    Placeholder* m_message;
    NeedsPage* m_needs;
    RowsPage* m_rows;
};

} // namespace pigscope
