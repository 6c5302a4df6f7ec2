#pragma once

#include "core/formats/read_plan.h"

namespace pigscope {

/// Reads one explain for MapReduce or Tez, with or without its logical and physical sections. Log messages,
/// mail quoting and prose around it are passed over, and wrapped lines are joined. For text from a user, which
/// may be in any form and state, call `readAnyPlan`.
Result<ReadPlan> readPlanText(const SourceText& source);

} // namespace pigscope
