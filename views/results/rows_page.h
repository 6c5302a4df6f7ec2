#pragma once

#include "views/panels/remedy.h"
#include "views/results/rows_model.h"
#include "views/results/run_verdict.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QScrollArea;
class QTableView;

namespace pigscope {

class CounterBars;
class LeadColumn;

/// The verdict on a run, one table of its rows, and what it cost.
class RowsPage : public QWidget {
public:
    explicit RowsPage(QWidget* parent = nullptr);

    void setRun(const StepRun& run, const RunContext& context, const std::optional<Remedy>& remedy);
    /// Shows it in place of the outputs, or with nothing the outputs again.
    void setSample(const std::optional<RowsTable>& sample);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QWidget* makeControls();
    void makeTable();
    void makeCosts();
    void placeCosts();
    void showCosts(const StepRun& run);
    void listTables(const QList<RowsTable>& tables, qsizetype chosen);
    void showChosenTable();

    QList<RowsTable> m_outputs;
    /// The outputs, after any sample.
    QList<RowsTable> m_listed;
    qsizetype m_chosenOutput = 0;
    bool m_isStale = false;
    bool m_differs = false;
    std::optional<Remedy> m_remedy;
    RowsModel m_model;

    LeadColumn* m_lead;
    QLabel* m_grounds;
    QLabel* m_caveat;
    QLabel* m_title;
    QComboBox* m_choice;
    QPushButton* m_remedyButton;
    QPushButton* m_toNotes;
    QTableView* m_table;
    /// Beside the table, or under the verdict where the drawer is narrow or wrong rows need the room.
    QWidget* m_costs;
    QScrollArea* m_costsColumn;
    CounterBars* m_bars;
    QLabel* m_hotKeys;
    QLabel* m_notes;
};

} // namespace pigscope
