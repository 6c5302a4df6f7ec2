#pragma once

#include "core/plan/stage.h"

namespace pigscope::exec {

/// The ForEach of an accumulating Package, taken apart so that each function keeps only a partial result
/// between two batches.
struct BatchedForEach {
    const Operator* original = nullptr;
    int batchSize = 0;
    /// For each function of a bag: its partial result for the row of one batch.
    Pipeline starts;
    /// And the one partial result that stands for a bag of them, which is a row's only column.
    Pipeline folds;
    /// The ForEach over the key and one bag of partial results for each function.
    Operator finish;
};

/// Nothing unless the stage's Package accumulates. Nothing either in the few cases where Pig does so although a
/// batch is not enough for the right rows, as when one function of a bag is an argument of another.
std::optional<BatchedForEach> batchedForEachOf(const Stage& stage);

} // namespace pigscope::exec
