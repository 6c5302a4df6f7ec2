#pragma once

#include "core/film/film.h"

namespace pigscope {

struct PlayerPageOptions {
    /// Only its last part is shown.
    QString sourceName;
    /// The one that it opens in. Unset, it is that of the plan.
    std::optional<FilmMode> mode;
    /// A page that is not dark follows its reader's setting.
    bool dark = false;
};

/// The shuffle player as one HTML file that needs nothing else. Safe on any thread.
QString playerPage(const Film& film, const PlayerPageOptions& options);

} // namespace pigscope
