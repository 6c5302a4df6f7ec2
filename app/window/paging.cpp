#include "app/window/paging.h"

#include "app/learn/lesson_player.h"
#include "app/workspace/workspace.h"
#include "views/shuffle/shuffle_player.h"
#include "views/sidebar/passes_panel.h"
#include "views/sidebar/problems_panel.h"
#include "views/sidebar/sidebar.h"
#include "views/sidebar/step_card.h"

#include <QScrollArea>
#include <QScrollBar>

namespace pigscope {
namespace {

/// Brings in what of `part` lies below the area. A margin that is out of sight is not worth a press.
bool scrollOn(const QAbstractScrollArea* area, const QWidget* part) {
    constexpr int margin = 14;
    if (!area || !part || !part->isVisible())
        return false;
    const int room = area->viewport()->height();
    const int below = part->geometry().bottom() - room;
    QScrollBar* bar = area->verticalScrollBar();
    if (below <= margin || bar->value() == bar->maximum())
        return false;
    bar->setSliderPosition(bar->value() + std::min(below + margin, room * 4 / 5));
    return true;
}

bool scrollLessonOn(const Workspace& tab) {
    const auto* panel = tab.findChild<QWidget*>("lesson");
    const auto* area = panel ? panel->findChild<QScrollArea*>() : nullptr;
    return area && scrollOn(area, area->widget());
}

bool scrollCardOn(const Panels& panels) {
    return scrollOn(panels.passes->findChild<OpeningList*>(), panels.why) ||
           scrollOn(panels.problems->findChild<OpeningList*>(), panels.problems->card());
}

/// The problems and the passes are one row of slides.
void turnSidebar(const Panels& panels, int by) {
    const qsizetype problems = panels.problems->problems().size();
    const auto openProblem = [&](qsizetype index) {
        panels.problems->open(index);
        emit panels.problems->chosen();
    };
    if (panels.sidebar->list() == Sidebar::List::Problems) {
        const qsizetype next = panels.problems->openIndex() + by;
        if (next >= problems) {
            panels.sidebar->chooseList(Sidebar::List::Passes);
            panels.passes->stepBy(-panels.passes->currentRow());
        } else if (next >= 0) {
            openProblem(next);
        }
    } else if (panels.passes->positionAt(by)) {
        panels.passes->stepBy(by);
    } else if (by < 0 && problems > 0) {
        panels.sidebar->chooseList(Sidebar::List::Problems);
        openProblem(problems - 1);
    }
}

} // namespace

void turnPage(Workspace& tab, LessonPlayer& lessons, int by) {
    const bool isLesson = tab.role() == TabRole::Lesson;
    if (by > 0 && (isLesson ? scrollLessonOn(tab) : scrollCardOn(tab.panels())))
        return;
    auto* player = qobject_cast<ShufflePlayer*>(tab.page(Page::Shuffle));
    const bool isPlaying = player && player->isVisible();
    if (isPlaying && (player->turnPhase(by) || !isLesson))
        return;
    if (isLesson)
        lessons.page(by);
    else
        turnSidebar(tab.panels(), by);
}

} // namespace pigscope
