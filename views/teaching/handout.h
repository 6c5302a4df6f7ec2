#pragma once

#include "core/layout/layout_client.h"
#include "core/learn/lesson.h"
#include "views/teaching/blocks.h"

namespace pigscope {

/// Writes the lesson for paper, as HTML or PDF by the path's ending: each step with its script and picture, the
/// questions in their places, and the answers at the end. Safe on any thread.
Result<void> writeHandout(const Lesson& lesson, const QString& path, const LayoutHelper& helper,
                          const std::atomic<bool>* cancel = nullptr,
                          handout::Paper paper = handout::localPaper());

} // namespace pigscope
