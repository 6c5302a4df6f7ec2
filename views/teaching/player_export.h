#pragma once

#include "core/film/filming.h"
#include "core/inspect/inspection.h"
#include "views/teaching/player_page.h"

namespace pigscope {

/// It owns all that it needs, so it can be handed to another thread.
struct PlayerExport {
    /// As the user has it, credentials and all.
    Inspection inspection;
    InspectOptions options;
    Engine engine = Engine::MapReduce;
    FilmSubject subject;
    FilmWishes wishes;
    RunOptions run;
    /// The film of all that, if it has been made already.
    std::optional<Film> film;
    std::optional<FilmMode> mode;
    bool dark = false;
};

/// The player's page, of a run that has not seen the input's credentials. It blocks.
Result<QByteArray> exportPlayer(const PlayerExport& request);

} // namespace pigscope
