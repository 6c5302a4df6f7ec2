#include "views/teaching/film_illustration.h"

#include "core/base/wording.h"
#include "views/shuffle/storyboard.h"

#include <QPainter>

namespace pigscope::handout {
namespace {

QString spokenMoment(const Film& film, FilmMode mode, const FilmMoment& moment) {
    QStringList parts = moment.sentences;
    const QList<int> reels = film.reelsIn(mode);
    for (qsizetype index = 0; index < reels.size(); ++index) {
        const Reel& reel = film.reels[reels[index]];
        parts << (reels.size() > 1 ? reel.title + ". " : "") + stateText(reel, reel.beats[moment.beats[index]]);
    }
    return parts.join(' ').trimmed();
}

} // namespace

QList<Illustration> stillsOf(const Film& film, FilmMode mode, ShufflePhase first, ShufflePhase last) {
    // A high room shows the least width that the rows need, and a wide one the least height.
    const auto boardIn = [&](QSizeF room) { return storyboardOf(film, {.mode = mode, .room = room}); };
    const Storyboard board = boardIn({boardIn({1, 100}).size.width(), boardIn({100, 1}).size.height()});
    const QList<FilmMoment> moments = momentsOf(film, mode);
    QList<Illustration> stills;
    for (qsizetype index = 0; index < board.frames.size(); ++index) {
        const Keyframe& frame = board.frames[index];
        const bool isSkipped =
            film.wishes.fault != ShuffleFault::None && frame.phase != first && frame.phase != last;
        if (!frame.isTelling || frame.phase < first || frame.phase > last || isSkipped)
            continue;
        const QString title = phrase(
            "%1 · phase %2 of %3: %4", film.title + (film.wishes.fault == ShuffleFault::None ? "" : ", broken"),
            film.phases().indexOf(frame.phase) + 1, film.phases().size(), film.titleOf(frame.phase));
        const auto paint = [shapes = frame.shapes](QPainter& painter) {
            paintShapes(painter, shapes, Theme::light());
        };
        stills << Illustration{
            .plates = {{title, {board.size, spokenMoment(film, mode, moments[index]), paint}}},
            .caption = (frame.sentences + (stills.isEmpty() ? film.notes : QStringList())).join(' ')};
    }
    return stills;
}

} // namespace pigscope::handout
