#include "app/workspace/feature.h"
#include "app/workspace/tool_bar.h"
#include "core/inspect/engines.h"
#include "views/sidebar/move_bar.h"
#include "views/sidebar/passes_panel.h"
#include "views/sidebar/sidebar.h"

#include <QActionGroup>

namespace pigscope {
namespace {

/// Goes from step to step and from engine to engine, by hand or by itself.
class Stepping : public Feature {
public:
    explicit Stepping(Workspace& tab) : Feature(tab) {
        connect(&stepper, &Stepper::traceChanged, this, [this] {
            m_areMovesCurrent = false;
            showTrace();
        });
        connect(panels.passes, &PassesPanel::foldClicked, actions().hidesIdlePasses, &QAction::toggle);
        connect(panels.sidebar, &Sidebar::listChanged, this, [this] {
            pause();
            showStepper();
        });
        connect(&stepper, &Stepper::cleared, this, [this] {
            pause();
            m_making.cancel();
            panels.passes->clear();
            panels.toolBar->setStep(0, 0);
            panels.toolBar->setEngineHint({});
        });
        connect(&workspace, &Workspace::showingStep, this, [this] { showPosition(); });
        connect(panels.passes, &PassesPanel::positionChosen, this, [this](const TracePosition& position) {
            pause();
            stepper.goTo(position);
        });
        connect(panels.toolBar, &ToolBar::otherEngineChosen, this,
                [this] { stepper.setEngine(otherEngine()); });
        connect(panels.moves, &MoveBar::moveChosen, this, [this](std::optional<qsizetype> move) {
            pause();
            goToMove(move);
        });
        m_beat.setInterval(2400);
        connect(&m_beat, &QTimer::timeout, this, [this] {
            if (!advance())
                pause();
        });
    }

    void bind(Binding& binding) override {
        const Actions& actions = binding.actions;
        binding.on(actions.previousStep, [this] { panels.passes->stepBy(-1); });
        binding.on(actions.nextStep, [this] { panels.passes->stepBy(1); });
        binding.on(actions.previousMove, [this] { moveBy(-1); });
        binding.on(actions.nextMove, [this] { moveBy(1); });
        binding.on(actions.play, [this](bool plays) { plays ? play() : pause(); });
        connect(&binding, &QObject::destroyed, this, [this] { pause(); });
        for (const Engine engine : {Engine::MapReduce, Engine::Tez})
            binding.on(actionFor(engine), [this, engine] { stepper.setEngine(engine); });

        binding.follow(actions.hidesIdlePasses, &QAction::toggled, [this] {
            showTrace();
            showPosition();
        });
        const auto enable = [this, &actions] {
            actions.previousStep->setEnabled(panels.passes->positionAt(-1).has_value());
            actions.nextStep->setEnabled(panels.passes->positionAt(1).has_value());
            for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
                actionFor(engine)->setEnabled(document.inspection() &&
                                              traceFor(*document.inspection(), engine));
                actionFor(engine)->setChecked(document.inspection() && stepper.engine() == engine);
            }
        };
        binding.follow(&workspace, &Workspace::stepShown, enable);
        binding.follow(&stepper, &Stepper::cleared, enable);
        binding.follow(actions.hidesIdlePasses, &QAction::toggled, enable);
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_making.isBusy(), Doing::Compiling);
    }

private:
    [[nodiscard]] const Actions& actions() const { return workspace.surroundings().actions; }
    [[nodiscard]] QAction* actionFor(Engine engine) const {
        return actions().engines->actions().at(static_cast<int>(engine));
    }
    [[nodiscard]] Engine otherEngine() const {
        return stepper.engine() == Engine::Tez ? Engine::MapReduce : Engine::Tez;
    }

    void showTrace() {
        if (!document.inspection())
            return;
        panels.passes->setTrace(stepper.trace(),
                                actions().hidesIdlePasses->isChecked() ? IdlePasses::Folded : IdlePasses::Shown,
                                stepper.position());
        const Trace* other = traceFor(*document.inspection(), otherEngine());
        const QString news = other ? headlinersText(*other) : QString();
        panels.toolBar->setEngineHint(news.isEmpty() ? news : "On " + toText(otherEngine()) + ": " + news);
    }

    void showStepper() {
        panels.toolBar->setSteppingShown(panels.passes->isVisibleTo(panels.sidebar) &&
                                         !stepper.comparesFiles());
    }

    void showPosition() {
        if (!document.inspection())
            return;
        showStepper();
        panels.passes->setPosition(stepper.position());
        showMoves();
        panels.passes->setSavings(stepper.comparison().savings());
        panels.toolBar->setStep(panels.passes->currentRow() + 1, panels.passes->rowCount());
    }

    /// Each move is a whole plan, so they are made in the background, once for each decision.
    void showMoves() {
        const Step* step = stepper.step();
        const auto whole =
            step && step->decision.rewrites() ? std::optional(stepper.position().atMove({})) : std::nullopt;
        const bool hasMoved = std::exchange(m_movesAt, whole) != whole;
        // Those from before an edit stay until the new ones come, so that the card does not jump at each key.
        if (hasMoved) {
            m_moves.clear();
            m_making.cancel();
        }
        if (whole && (!std::exchange(m_areMovesCurrent, true) || hasMoved)) {
            m_making.start([rewrite = *step] { return rewrite.moves(); },
                           [this](const QList<Move>& moves) {
                               m_moves = moves;
                               panels.moves->setMoves(m_moves, stepper.position().move);
                               emit workspace.statusChanged();
                           });
        }
        panels.moves->setMoves(m_moves, stepper.position().move);
    }

    void goToMove(std::optional<qsizetype> move) { stepper.goTo(stepper.position().atMove(move)); }

    /// The whole rewrite comes before its first move.
    bool moveBy(int by) {
        const qsizetype move = stepper.position().move.value_or(-1) + by;
        const bool exists = move >= -1 && move < m_moves.size();
        if (exists)
            goToMove(move < 0 ? std::nullopt : std::optional(move));
        return exists;
    }

    void play() {
        stepper.goTo(stepper.position());
        actions().play->setIconText("Pause");
        m_beat.start();
        if (!advance())
            stepper.goTo({.part = partsOf(stepper.trace()).constFirst()});
    }

    void pause() {
        m_beat.stop();
        actions().play->setChecked(false);
        actions().play->setIconText("Play");
    }

    bool advance() {
        if (moveBy(1))
            return true;
        const std::optional<TracePosition> next = panels.passes->positionAt(1);
        if (next)
            stepper.goTo(*next);
        return next.has_value();
    }

    QTimer m_beat;
    LatestJob<QList<Move>> m_making;
    QList<Move> m_moves;
    std::optional<TracePosition> m_movesAt;
    bool m_areMovesCurrent = false;
};

} // namespace

Feature* newStepping(Workspace& workspace) {
    return new Stepping(workspace);
}

} // namespace pigscope
