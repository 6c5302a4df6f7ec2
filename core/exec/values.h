#pragma once

#include "core/values/run_error.h"
#include "core/values/value.h"

namespace pigscope::exec {

// Nearly every line of the executor handles rows.
using namespace values;

} // namespace pigscope::exec
