#include "app/learn/scenery.h"

#include "app/workspace/workspace.h"
#include "core/inspect/search.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/drawer.h"
#include "views/shuffle/shuffle_player.h"
#include "views/sidebar/sidebar.h"
#include "views/sidebar/step_card.h"

namespace pigscope {
namespace {

/// The learner may have changed the script or the engine meanwhile.
void goToStagedStep(Workspace& tab, const Staging& staging) {
    tab.stepper().setEngine(staging.trace().opened.engine());
    tab.stepper().goTo(Bookmark::at(staging.trace(), staging.position).positionIn(tab.stepper().trace()));
}

void cuePlayer(Workspace& tab, ShuffleCue cue, const Staging& staging) {
    if (!cue.mode && staging.comparison.verdict && staging.comparison.verdict->rewrites())
        cue.mode = FilmMode::Both;
    playerOf(tab)->cue(cue);
    tab.bringForward(playerOf(tab));
}

void lightWords(Workspace& tab, const QString& words) {
    if (!words.isEmpty())
        tab.panels().view->lightEvidence(findInPlans(tab.stepper().comparison(), words), Tone::Plain,
                                         Opening::Never);
}

/// What a criterion lights would give the answer away.
void showPlanBefore(Workspace& tab, const Scene& scene, const Comparison& step) {
    tab.stepper().showInstead({nullptr, step.before, step.before}, ViewChange::Reframe);
    if (!step.verdict || !step.verdict->finding(scene.light))
        lightWords(tab, scene.light);
}

ShuffleCue soundCueOf(const Scene& scene) {
    return {.phase = scene.cue.phase, .mode = scene.cue.mode};
}

} // namespace

ShufflePlayer* playerOf(const Workspace& tab) {
    return qobject_cast<ShufflePlayer*>(tab.page(Page::Shuffle));
}

void showQuestionScene(Workspace& tab, const LessonStep& step, const Staging& staging) {
    if (!step.prediction.value().showsScene)
        return showPlanBefore(tab, step.scene, staging.comparison);
    if (step.scene.tab != SceneTab::Shuffle)
        return showScene(tab, step.scene, staging);
    // What a sound shuffle gives does not tell what a broken one does.
    ShuffleCue cue = soundCueOf(step.scene);
    cue.hidesOutcome = step.scene.cue.fault == ShuffleFault::None;
    goToStagedStep(tab, staging);
    cuePlayer(tab, cue, staging);
}

void showScene(Workspace& tab, const Scene& scene, const Staging& staging) {
    const Panels& panels = tab.panels();
    goToStagedStep(tab, staging);
    if (!panels.why->select(scene.light))
        lightWords(tab, scene.light);
    switch (scene.tab) {
    case SceneTab::Script:
        return tab.bringForward(tab.page(Page::Script) ? tab.page(Page::Script) : tab.page(Page::PlanText));
    case SceneTab::PlanText: return tab.bringForward(tab.page(Page::PlanText));
    case SceneTab::Shuffle: return cuePlayer(tab, soundCueOf(scene), staging);
    case SceneTab::Problems: return panels.sidebar->chooseList(Sidebar::List::Problems);
    case SceneTab::Results:
        panels.texts->setRoom(Drawer::Room::Tall);
        tab.bringForward(tab.page(Page::Results));
        emit tab.runWanted();
    }
}

void playBrokenShuffle(Workspace& tab, const Scene& scene, const Staging& staging) {
    ShuffleCue cue = scene.cue;
    cue.plays = true;
    goToStagedStep(tab, staging);
    cuePlayer(tab, cue, staging);
}

} // namespace pigscope
