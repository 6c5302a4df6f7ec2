#pragma once

namespace pigscope {

class LessonPlayer;
class Workspace;

/// What the two buttons of a presenter's remote do in a tab. `by` is 1 or -1. Text that is out of sight comes
/// first, then the player's phases, and then the lesson's steps, or the file's problems and passes.
void turnPage(Workspace& tab, LessonPlayer& lessons, int by);

} // namespace pigscope
