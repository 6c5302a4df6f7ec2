#pragma once

#include "core/passes/join_streaming/join_criteria.h"

namespace pigscope {

/// What `--stream auto` makes of one join.
struct ChoiceFromData {
    /// Unset where the data cannot tell, or no input can stream.
    std::optional<int> input;
    std::optional<KeyHistogram> histogram;
    QStringList reasons;
};

/// Of the inputs that can stream, the one that leaves the fewest rows to hold for the worst key.
/// A tie goes to the input that the join streams now.
ChoiceFromData chooseFromData(const JoinStage& join, const PassOptions& options);

} // namespace pigscope
