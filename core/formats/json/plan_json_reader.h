#pragma once

#include "core/formats/json/json_fields.h"
#include "core/plan/plan.h"

namespace pigscope {

/// The reverse of `planJson`. It checks what could lead code astray, and leaves the rest to `verify`.
Plan planFromJson(const json::Reader& root);

} // namespace pigscope
