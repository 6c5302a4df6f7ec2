#pragma once

#include "core/base/text_file.h"

#include <optional>

namespace pigscope {

/// Names what a text without a readable plan is, if it is something that people take for one.
std::optional<Diagnostic> otherPlanIn(const SourceText& source);

/// A sentence with the command that prints a plan.
QString howToGetAPlan();

} // namespace pigscope
