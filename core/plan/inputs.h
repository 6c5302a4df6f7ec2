#pragma once

#include "core/plan/plan.h"

/// What feeds a Package or a union vertex, named as the script's author would name it.
namespace pigscope {

/// An operator that writes a stage's output, and where its rows come from.
struct Sender {
    StageId stage;
    const Operator* op = nullptr;
    /// The operators that its rows went through in this stage, nearest first.
    QList<const Operator*> upstream;

    /// The nearest of them that is more than a fork in the road.
    [[nodiscard]] const Operator* producer() const;
};

/// The operators of the pipeline that `wanted` accepts. Their pointers live as long as the pipeline.
QList<Sender> sendersIn(const StageId& stage, const Pipeline& pipeline,
                        const std::function<bool(const Operator&)>& wanted);

/// The operators of other vertices that send to this one.
QList<Sender> sendersTo(const Plan& plan, const StageId& vertex);

/// The senders that bring a union vertex its rows, as opposed to a side input.
QList<Sender> unionMembers(const Plan& plan, const Stage& unionVertex);

/// The aliases that the sender's rows have had, latest first. It is never empty: the stage's id is the last
/// resort.
QStringList aliasesOf(const Plan& plan, const Sender& sender);

struct ShuffleInput {
    /// The name of the relation, then the names that its rows had earlier.
    QStringList aliases;
    /// Several when a union was eliminated.
    QList<Sender> rearranges;

    [[nodiscard]] const QString& name() const { return aliases.first(); }
};

/// The inputs of the stage's Package, in the order of their bags.
QList<ShuffleInput> shuffleInputs(const Plan& plan, const Stage& stage);
QStringList namesOf(const QList<ShuffleInput>& inputs);

/// What orders the rows of one key on their way into the stage. Empty if nothing does, or the plan does not
/// say.
QList<SortColumn> secondaryKeyOf(const Plan& plan, const Stage& stage);
/// Whether the job has a secondary key, known or not: Pig's "Secondary sort: true".
bool hasSecondarySort(const Stage& job);

} // namespace pigscope
