#pragma once

#include "core/layout/dot_parsing.h"

/// cgraph may call `exit` on text that it cannot parse, so a program that must live on has a helper parse it.
namespace pigscope {

/// The argument that makes `pigscope` that helper.
inline const QString dotHelperArgument = "--dot-helper";

/// Answers the text on standard input with its graph, or with an error.
void serveDotGraph();

/// Names the `pigscope` program that parses DOT from now on. Call it before any thread reads a plan.
void parseDotIn(const QString& pigscope);

/// In the helper, or in this process if none was named. It blocks, and may be called on any thread.
Result<DotGraph> parseDot(const QString& text);

} // namespace pigscope
