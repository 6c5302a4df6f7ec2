#pragma once

#include "core/formats/text/explain_blocks.h"
#include "core/plan/plan.h"

/// What the readers of jobs and of vertices have in common.
namespace pigscope::explain {

/// Reads the operators under a heading into a pipeline that must not have been read before.
Result<void> readPipeline(const Block& block, const QString& file, Pipeline& pipeline);

/// Takes Pigscope's own line about the input that the stage's join package streams.
void readStreamedInput(const Block& block, Stage& stage);

/// Adds a stage that was read, unless its name is taken.
Result<void> addStage(Plan& plan, const Stage& stage);

} // namespace pigscope::explain
