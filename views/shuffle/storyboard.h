#pragma once

#include "core/film/film.h"
#include "views/shuffle/keyframe.h"

namespace pigscope {

struct StoryboardOptions {
    FilmMode mode = FilmMode::Optimized;
    /// The storyboard has these proportions, and is as large as its contents need.
    QSizeF room{1000, 520};
    bool showsBytes = false;
};

struct Storyboard {
    /// Scale it to the room. Its background is `Ink::Canvas`.
    QSizeF size;
    /// One for each of the mode's moments.
    QList<Keyframe> frames;
};

/// Safe on any thread.
Storyboard storyboardOf(const Film& film, const StoryboardOptions& options);

} // namespace pigscope
