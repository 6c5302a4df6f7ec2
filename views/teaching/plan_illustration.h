#pragma once

#include "views/export/waiting_layout.h"
#include "views/picture/sketch.h"
#include "views/teaching/blocks.h"

namespace pigscope::handout {

/// The plans of a step, with words that say what they show. It has no label yet.
Result<Illustration> illustrationOf(const Comparison& step, const PictureOptions& options,
                                    WaitingLayout& layout);

} // namespace pigscope::handout
