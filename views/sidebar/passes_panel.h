#pragma once

#include "views/sidebar/step_rows.h"

class QPushButton;

namespace pigscope {

class StepCard;

/// The list of steps, with the current one open.
class PassesPanel : public QWidget {
    Q_OBJECT

public:
    explicit PassesPanel(QWidget* parent = nullptr);

    [[nodiscard]] StepCard* card() const { return m_card; }

    void setTrace(const Trace& trace, IdlePasses idle, const TracePosition& position);
    /// Without `positionChosen`.
    void setPosition(const TracePosition& position);
    /// For a document without a plan.
    void clear();
    void setSavings(const QList<Saving>& savings);

    void stepBy(int rows);
    /// So many rows from the current one, if there is such a row.
    [[nodiscard]] std::optional<TracePosition> positionAt(int rows) const;
    /// -1 while no step is open.
    [[nodiscard]] int currentRow() const { return m_list->openRow(); }
    [[nodiscard]] int rowCount() const { return static_cast<int>(m_steps.rows.size()); }

signals:
    void positionChosen(const pigscope::TracePosition& position);
    /// To show the idle passes, or to fold them again.
    void foldClicked();

private:
    StepCard* m_card;
    OpeningList* m_list;
    QPushButton* m_fold;
    Trace m_trace;
    IdlePasses m_idle = IdlePasses::Folded;
    StepRows m_steps;
};

} // namespace pigscope
