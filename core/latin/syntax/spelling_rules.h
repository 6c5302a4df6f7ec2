#pragma once

#include "core/latin/source/sources.h"

/// What Pig demands of a single word, number or string. Each refuses one that Pig would not read.
namespace pigscope::latin {

/// Of an alias or a field.
void checkName(const Token& name);
/// `digits` has no sign.
void checkNumber(const Token& digits);
void checkEscapes(const Token& string);

} // namespace pigscope::latin
