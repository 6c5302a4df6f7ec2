#pragma once

#include "core/values/schema.h"

namespace pigscope::explain {

/// Reads columns as the logical section prints them, `uid#1:int,tags#2:bag{t#5:tuple(tag#6:chararray)}`, or as
/// a cast does, `{(chararray)}`. It gives nothing for text that is neither.
std::optional<Schema> parseSchema(QStringView text);

} // namespace pigscope::explain
