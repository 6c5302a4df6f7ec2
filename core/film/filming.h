#pragma once

#include "core/exec/run.h"
#include "core/film/subjects.h"

namespace pigscope {

/// Runs the subject's stage in each of its ways, and tells what happened to a few rows.
/// `passes` are the options that gave the trace. Of `run` it takes the data, the limits, the progress and the
/// cancel flag; what the data lacks is made up. It blocks, and may be called on any thread.
Result<Film> filmOf(const Trace& trace, const FilmSubject& subject, const FilmWishes& wishes,
                    const PassOptions& passes, const RunOptions& run);

} // namespace pigscope
