#include "app/features/run/run_display.h"

#include "app/workspace/workspace.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/drawer.h"
#include "views/results/run_figures.h"
#include "views/sidebar/passes_panel.h"

#include <QApplication>

namespace pigscope {

RunDisplay::RunDisplay(Workspace& workspace) : m_workspace(workspace) {
    workspace.addPage(Page::Results, m_panel, "Rows");
    m_noticeable.setSingleShot(true);
    m_noticeable.setInterval(200);
    connect(&workspace, &Workspace::showingStep, this, [this] {
        m_hasFigures = false;
        m_shown.reset();
    });
    connect(&workspace, &Workspace::selectionChanged, this, [this](const std::optional<Spot>& spot, Side side) {
        // A plan that is drawn alone stands in the first pane, whichever it is.
        const Side drawn = m_workspace.panels().view->onlySide().value_or(side);
        if (m_shown)
            m_panel->rows()->setSample(spot ? m_shown->sampleAt(*spot, drawn) : std::nullopt);
    });
}

void RunDisplay::turnTo(QWidget* page) {
    m_noticeable.stop();
    m_shown.reset();
    if (page && page != m_panel->currentWidget()) {
        const bool hadFocus = m_panel->isAncestorOf(QApplication::focusWidget());
        m_panel->setCurrentWidget(page);
        if (hadFocus)
            page->setFocus();
    }
    Drawer* drawer = m_workspace.panels().texts;
    if (page != m_panel->needs() && std::exchange(m_hasGrownDrawer, false) &&
        drawer->room() == Drawer::Room::Tall)
        drawer->setRoom(Drawer::Room::Usual);
}

void RunDisplay::setFigures(const Sided<Figures>& figures) {
    m_hasFigures = true;
    m_workspace.panels().view->setFigures(figures);
}

void RunDisplay::clearFigures() {
    if (!std::exchange(m_hasFigures, false))
        return;
    m_workspace.panels().view->setFigures({});
    m_workspace.panels().passes->setSavings(m_workspace.stepper().comparison().savings());
}

void RunDisplay::showRun(const FinishedRun& run, const QString& data, const std::optional<Remedy>& remedy) {
    RunContext context = run.context;
    context.data = data;
    m_panel->rows()->setRun(run.run, context, remedy);
    turnTo(m_panel->rows());
    if (m_workspace.stepper().comparison().move)
        return;
    m_shown = run;
    setFigures(run.figures);
    showSavings(run.run);
}

void RunDisplay::showSavings(const StepRun& run) {
    QList<Saving> savings = m_workspace.stepper().comparison().savings();
    // A plan that gives other rows has saved nothing.
    if (run.comparison && !run.differs()) {
        const Work& before = run.before.counters.total;
        const Work& after = run.after.counters.total;
        const QString mark = run.isMadeUp() ? " (made up)" : "";
        savings << Saving{"Tasks" + mark, before.tasks, after.tasks}
                << Saving{"Rows moved" + mark, before.rowsMoved, after.rowsMoved}
                << Saving{"Most rows held" + mark, before.peakRowsHeld, after.peakRowsHeld};
    }
    m_workspace.panels().passes->setSavings(savings);
}

void RunDisplay::showStale(const FinishedRun* old, const Remedy& runAgain, Outdated cause) {
    const Comparison& shown = m_workspace.stepper().comparison();
    Sided<Figures> figures = {{.isStale = true}, {.isStale = true}};
    if (old) {
        RunContext context = old->context;
        context.outdated = cause;
        m_panel->rows()->setRun(old->run, context, runAgain);
        turnTo(m_panel->rows());
    } else {
        showMessage("Out of date. " + toText(cause), Tone::Unknown, {runAgain});
    }
    if (old && !shown.move) {
        const Comparison& counted = old->subject.step;
        figures.before = outdated(old->figures.before, counted.before, shown.before);
        if (shown.pass)
            figures.after = outdated(old->figures.after, counted.after, shown.after);
    }
    setFigures(figures);
    m_workspace.panels().passes->setSavings(shown.savings());
}

void RunDisplay::showNeeds(const RunNeeds& needs, const QList<Remedy>& remedies) {
    turnTo(m_panel->needs());
    m_workspace.bringForward(m_panel);
    m_panel->needs()->setNeeds(needs, m_workspace.document().data(), remedies);
    Drawer* drawer = m_workspace.panels().texts;
    if (drawer->room() == Drawer::Room::Usual && m_panel->needs()->wantedHeight() > m_panel->height()) {
        m_hasGrownDrawer = true;
        drawer->setRoom(Drawer::Room::Tall);
    }
}

void RunDisplay::showMessage(const QString& text, Tone tone, const QList<Remedy>& remedies) {
    turnTo(nullptr);
    m_panel->showMessage(text, tone, remedies);
}

void RunDisplay::showRunning(const Remedy& cancel) {
    m_shown.reset();
    m_noticeable.disconnect(this);
    connect(&m_noticeable, &QTimer::timeout, this,
            [this, cancel] { showMessage("Running…", Tone::Unknown, {cancel}); });
    if (!m_noticeable.isActive())
        m_noticeable.start();
}

} // namespace pigscope
