#pragma once

#include "app/workspace/workspace.h"

/// Brings the figures of a run's log to the tab whose plan it ran.
namespace pigscope {

/// True if the input is a log without a file, and the tab's script has taken it. An error if it is the log of
/// another script.
Result<bool> layPastedLogOver(Workspace& tab, const OpenedInput& input);

/// Gives each plan that has no figures those of a matching run in another tab, if one of the two has just
/// opened. Gives the tab that a log was laid over, or null.
Workspace* layRunsOverPlans(const QList<Workspace*>& tabs, const Workspace* justOpened);

} // namespace pigscope
