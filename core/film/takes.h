#pragma once

#include "core/film/subjects.h"

namespace pigscope::film {

/// A plan to run for one reel.
struct Take {
    Plan plan;
    /// The stage to trace.
    StageId stage;
    QString title;
    Handling handling = Handling::Whole;
};

struct Takes {
    /// One, or else the plain way and then the optimized one.
    QList<Take> all;
    FilmMode modeOfPlan = FilmMode::Plain;
    /// The optimized way ignores a criterion, so its rows may be wrong.
    bool isForced = false;
    QStringList notes;
};

/// The trace's plan after the passes that shape one shuffle, and before those that merge or remove stages.
Plan unmergedPlanOf(const Trace& trace);

Result<Takes> takesOf(const Trace& trace, const FilmSubject& subject, const FilmWishes& wishes,
                      PassOptions passes);

} // namespace pigscope::film
