#pragma once

#include "core/learn/staging.h"

namespace pigscope {

class ShufflePlayer;
class Workspace;

ShufflePlayer* playerOf(const Workspace& tab);

/// Shows no more than a question is about, so that nothing in sight gives its answer away.
void showQuestionScene(Workspace& tab, const LessonStep& step, const Staging& staging);
void showScene(Workspace& tab, const Scene& scene, const Staging& staging);
/// Plays the scene's shuffle with its fault.
void playBrokenShuffle(Workspace& tab, const Scene& scene, const Staging& staging);

} // namespace pigscope
