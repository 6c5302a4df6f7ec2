#include "app/workspace/feature.h"
#include "core/base/wording.h"
#include "core/film/filming.h"
#include "core/inspect/sharing.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/canvas_area.h"
#include "views/panels/details_panel.h"
#include "views/shuffle/shuffle_player.h"
#include "views/style/application_style.h"

#include <QMenu>

namespace pigscope {
namespace {

QString watchText(const FilmSubject& subject, bool isOneOfSeveral) {
    const QString verb = subject.kind == FilmKind::Union     ? "Watch the union"
                         : subject.kind == FilmKind::MapJoin ? "Watch the join"
                                                             : "Watch the shuffle";
    return isOneOfSeveral ? phrase("%1: %2", verb, subject.title) : verb;
}

/// Gives the shuffle player its films: of the stage that the step is about, or that the user points at.
/// It runs only while the player is in sight.
class Tracing : public Feature {
public:
    explicit Tracing(Workspace& tab) : Feature(tab) {
        workspace.addPage(Page::Shuffle, m_player, "Shuffle");
        m_patience.setSingleShot(true);
        m_patience.setInterval(250);
        connect(&m_patience, &QTimer::timeout, this,
                [this] { m_player->showMessage("Running the plan to follow its rows…", Tone::Unknown); });
        connect(&stepper, &Stepper::traceChanged, this, [this] {
            m_subjects.reset();
            m_isStale = true;
        });
        connect(&stepper, &Stepper::cleared, this, [this] {
            cancel();
            panels.canvas->showPicture();
            m_subjects.reset();
            m_isStale = true;
        });
        connect(&workspace, &Workspace::stepShown, this, [this] {
            m_followsStep = true;
            refresh();
        });
        connect(&workspace, &Workspace::shuffleWanted, this, [this](const StageId& stage) {
            const QList<FilmSubject> found = subjectsAt({stage});
            watch(found.isEmpty() ? std::nullopt : std::optional(found.first()));
        });
        connect(&workspace, &Workspace::selectionChanged, this,
                [this](const std::optional<Spot>& spot) { followSelection(spot); });
        connect(m_player, &ShufflePlayer::visibilityChanged, this, [this] { refresh(); });
        connect(m_player, &ShufflePlayer::subjectChosen, this,
                [this](const FilmSubject& subject) { watch(subject); });
        connect(m_player, &ShufflePlayer::wishesChanged, this, [this] { runAgain(); });
        connect(m_player, &ShufflePlayer::closeRequested, panels.canvas, &CanvasArea::showPicture);
        connect(&workspace, &Workspace::spotMenuOpening, this, [this](QMenu* menu, const Spot& spot) {
            for (const Remedy& way : waysToWatch(spot))
                connect(menu->addAction(withoutMnemonics(way.text)), &QAction::triggered, this, way.act);
        });
    }

    void bind(Binding& binding) override {
        QAction* animates = binding.actions.animates;
        binding.follow(animates, &QAction::toggled,
                       [this, animates] { m_player->setAnimates(animates->isChecked()); });
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_job.isBusy(), Doing::Running, m_job.progress());
    }

    void cancel() override {
        if (m_job.isBusy())
            fail("The run was cancelled.", Tone::Plain);
        m_job.cancel();
    }

private:
    const QList<FilmSubject>& subjects() {
        if (!m_subjects)
            m_subjects = subjectsOf(stepper.trace());
        return *m_subjects;
    }

    /// An edge stands for the stage that it feeds.
    QList<FilmSubject> subjectsAt(const Spot& spot) {
        const Comparison& step = stepper.comparison();
        const StageId& id = spot.edgeTo.isEmpty() ? spot.stage : spot.edgeTo;
        const Stage* stage = step.before.find(id);
        if (!stage && !step.twoPlans)
            stage = step.after.find(id);
        if (!stage)
            stage = stepper.trace().result().find(id);
        return stage ? subjectsIn(subjects(), *stage, spot.op) : QList<FilmSubject>();
    }

    QList<Remedy> waysToWatch(const Spot& spot) {
        const QList<FilmSubject> found = subjectsAt(spot);
        QList<Remedy> ways;
        for (const FilmSubject& subject : found)
            ways << Remedy{"watchSelection", watchText(subject, found.size() > 1),
                           [this, subject] { watch(subject); }};
        return ways;
    }

    void followSelection(const std::optional<Spot>& spot) {
        if (!spot)
            return;
        for (const Remedy& way : waysToWatch(*spot))
            panels.details->addRemedy(way);
        if (const QList<FilmSubject> found = subjectsAt(*spot); !found.isEmpty() && !m_player->isVisible())
            choose(found.first());
    }

    void choose(const std::optional<FilmSubject>& subject) {
        m_followsStep = false;
        m_isStale = m_isStale || subject != m_player->subject();
        m_player->setSubjects(subjects(), subject);
    }

    void watch(const std::optional<FilmSubject>& subject) {
        if (subject)
            choose(subject);
        workspace.bringForward(m_player);
        m_player->setFocus();
        refresh();
    }

    /// A step that is about no shuffle leaves the player with the one that it has.
    std::optional<FilmSubject> subjectOfStep() {
        const Comparison& step = stepper.comparison();
        const auto same = std::ranges::find(subjects(), m_player->subject().value_or(FilmSubject()).title,
                                            &FilmSubject::title);
        const bool isAboutOne = step.verdict && !subjectsAt({step.verdict->target}).isEmpty();
        return !isAboutOne && same != subjects().end() ? *same : subjectOf(subjects(), step);
    }

    void runAgain() {
        m_isStale = true;
        refresh();
    }

    void fail(const QString& text, Tone tone) {
        m_patience.stop();
        QList<Remedy> ways = {{"traceAgain", "Run again", [this] { runAgain(); }}};
        if (m_player->wishes() != FilmWishes())
            ways = {{"mendShuffle", "Play it unbroken", [this] { m_player->cue({}); }}};
        m_player->showMessage(text, tone, ways);
    }

    void refresh() {
        if (!m_player->isVisible()) {
            m_isStale = m_isStale || m_job.isBusy();
            m_job.cancel();
            m_patience.stop();
            return;
        }
        if (m_followsStep || !m_subjects)
            choose(subjectOfStep());
        if (!std::exchange(m_isStale, false))
            return;
        m_job.cancel();
        m_patience.stop();
        if (const std::optional<FilmSubject>& subject = m_player->subject())
            start(*subject);
        else
            m_player->showMessage(stepper.engine() == Engine::Tez
                                      ? "This plan has no join, group, sort or union to play."
                                      : "This plan has no join, group or sort to play. On MapReduce a union "
                                        "moves no rows: switch to Tez to watch one.",
                                  Tone::Unknown);
        emit workspace.statusChanged();
    }

    void start(const FilmSubject& subject) {
        m_player->awaitFilm();
        m_patience.start();
        m_job.start(
            [subject, trace = stepper.trace(), wishes = m_player->wishes(), options = document.optionsOfPlan(),
             data = document.data()](JobControl& control) {
                const RunOptions run{
                    .data = data,
                    .progress = [&](const RunProgress& progress) { control.progress = progress.fraction; },
                    .cancel = &control.cancelled};
                return checkCredentialsGiven(trace.opened, options).and_then([&] {
                    return filmOf(trace, subject, wishes, options.passes, run);
                });
            },
            [this](const Result<Film>& film) {
                m_patience.stop();
                if (film)
                    m_player->showFilm(*film);
                else
                    fail("It cannot be played: " + film.error().toString(), Tone::Unknown);
                emit workspace.statusChanged();
            });
    }

    ShufflePlayer* m_player = new ShufflePlayer;
    StoppableJob<Result<Film>> m_job;
    /// A quick run replaces the film without a message in between.
    QTimer m_patience;
    /// Listed when first needed.
    std::optional<QList<FilmSubject>> m_subjects;
    bool m_followsStep = true;
    bool m_isStale = true;
};

} // namespace

Feature* newTracing(Workspace& workspace) {
    return new Tracing(workspace);
}

} // namespace pigscope
