#pragma once

#include "core/formats/text/explain_blocks.h"

namespace pigscope::explain {

/// Joins the lines that a terminal broke at its edge, or a mail program between words.
/// Lines that are whole, and prose, stay as they are.
QList<Line> unwrapped(const QList<Line>& lines);

} // namespace pigscope::explain
