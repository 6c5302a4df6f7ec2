#pragma once

#include "app/features/run/step_runs.h"
#include "views/results/results_panel.h"

#include <QTimer>

namespace pigscope {

class Workspace;

/// Shows a run wherever it shows: in the Rows tab, on the picture and on the step's card.
class RunDisplay : public QObject {
public:
    explicit RunDisplay(Workspace& workspace);

    [[nodiscard]] ResultsPanel* panel() const { return m_panel; }
    [[nodiscard]] bool isAsking() const { return m_panel->currentWidget() == m_panel->needs(); }

    void showRun(const FinishedRun& run, const QString& data, const std::optional<Remedy>& remedy);
    /// `old` is the last run at this place before the change, if there was one.
    void showStale(const FinishedRun* old, const Remedy& runAgain, Outdated cause);
    void showNeeds(const RunNeeds& needs, const QList<Remedy>& remedies);
    void showMessage(const QString& text, Tone tone, const QList<Remedy>& remedies);
    /// Says so only if the run takes long enough to be noticed.
    void showRunning(const Remedy& cancel);

    /// Takes a run's figures off the picture, and leaves those of a log.
    void clearFigures();

private:
    void turnTo(QWidget* page);
    void setFigures(const Sided<Figures>& figures);
    void showSavings(const StepRun& run);

    Workspace& m_workspace;
    ResultsPanel* m_panel = new ResultsPanel;
    /// Unset while the picture is not of a run that holds.
    std::optional<FinishedRun> m_shown;
    QTimer m_noticeable;
    bool m_hasFigures = false;
    /// It was made tall for a long list of needs, and goes back with them.
    bool m_hasGrownDrawer = false;
};

} // namespace pigscope
