#pragma once

#include "core/film/film.h"
#include "views/teaching/blocks.h"

namespace pigscope::handout {

/// The player as a strip: a still for each phase from `first` to `last`, with its sentences as the caption.
/// Of a broken shuffle, only the first and the last.
QList<Illustration> stillsOf(const Film& film, FilmMode mode, ShufflePhase first, ShufflePhase last);

} // namespace pigscope::handout
