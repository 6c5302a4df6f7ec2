#pragma once

#include "core/exec/shuffle_trace.h"

namespace pigscope {

/// A union and a replicated join have only the first two and the last.
enum class ShufflePhase { Map, Partition, Sort, Group, Reduce };

/// Which way to show the work: without the stage's optimization, with it, or both on one clock.
/// With it, a join streams, a group combines, sorts by a secondary key or accumulates, and a union has no
/// vertex.
enum class FilmMode { Plain, Optimized, Both };

/// What the viewer changes about the run.
struct FilmWishes {
    ShuffleFault fault = ShuffleFault::None;
    /// By its index. Unset, it is the one that the options choose.
    std::optional<int> streamedInput;

    friend bool operator==(const FilmWishes&, const FilmWishes&) = default;
};

/// Where the player opens.
struct ShuffleCue {
    ShufflePhase phase = ShufflePhase::Map;
    /// Unset, it is what the plan does.
    std::optional<FilmMode> mode;
    ShuffleFault fault = ShuffleFault::None;
    bool plays = false;
    /// It stops before the last phase, until a question has been answered.
    bool hidesOutcome = false;

    friend bool operator==(const ShuffleCue&, const ShuffleCue&) = default;
};

} // namespace pigscope
