#pragma once

#include "core/plan/plan.h"

namespace pigscope {

enum class FaultKind {
    Cycle,
    /// Two edges between the same vertices, one or both through a group. Tez rejects the DAG.
    DuplicateEdge,
    /// An operator that reads from a stage that the plan does not have.
    UnknownStage,
    /// An operator that has nothing to read, or reads a stage that does not feed it.
    MissingProducer,
    /// An operator that sends to a stage that it has no edge to.
    MissingConsumer,
    /// A group with no members, with a group as a member, or with several targets.
    BrokenGroup,
};

struct Fault {
    FaultKind kind;
    StageId stage;
    Diagnostic diagnostic;
};

/// Everything that is wrong with the plan.
QList<Fault> verify(const Plan& plan);

/// The same for a plan that was edited from a sound `earlier`, at the cost of the edited stages only.
QList<Fault> verifyChanges(const Plan& plan, const Plan& earlier);

} // namespace pigscope
