#pragma once

#include "core/plan/stage.h"

namespace pigscope {

/// A stage, an operator in it, or one of its edges.
struct Evidence {
    Evidence(const Stage& whole) : stage(whole.id), source(whole.source) {} // NOLINT(*-explicit-*)
    Evidence(StageId in, const Operator& part) : stage(std::move(in)), op(part.id), source(part.source) {}
    Evidence(const Stage& from, StageId to) : stage(from.id), edgeTo(std::move(to)), source(from.source) {}

    StageId stage;
    OperatorId op;
    StageId edgeTo;
    SourceLocation source;
};

} // namespace pigscope
