#pragma once

#include "core/passes/rule.h"
#include "core/plan/inputs.h"

namespace pigscope {

/// A stage that receives a shuffle, as the join rule sees it.
struct JoinStage {
    JoinStage(const Plan& in, const Stage& target);

    [[nodiscard]] bool isFused() const { return package && package->isPackage(ops::Packager::Join); }
    /// False for GROUP, DISTINCT and ORDER, even when several are merged into one job.
    [[nodiscard]] bool hasSeveralInputs() const;
    [[nodiscard]] QStringList inputNames() const { return namesOf(inputs); }

    const Plan& plan;
    const Stage& stage;
    const Operator* package;
    /// What takes the Package's rows.
    const Operator* next;
    /// The ForEach that the rule would fuse, or has fused where the plan still knows it.
    const Operator* forEach = nullptr;
    QList<ShuffleInput> inputs;
    int streamed = 0;
};

const Checks<JoinStage>& joinChecks();

/// Whether the ForEach uses this input's bag once, and flattens it.
bool canStream(const JoinStage& join, int input);

} // namespace pigscope
