#pragma once

#include "core/latin/source/parameter_table.h"
#include "core/latin/source/passage.h"

namespace pigscope::latin {

/// Carries out `%default` and `%declare` and puts in parameters, from `start` to the offset `end` of its file.
/// As in Pig this is done to the text, before any statement is read: a value may hold commands, comment signs
/// and quotes. The bodies of macros are left for their calls.
Passage withParameters(Sources& sources, ParameterTable& parameters, const Place& start, qsizetype end,
                       MacroArguments arguments = {});

} // namespace pigscope::latin
