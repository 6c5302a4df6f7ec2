#pragma once

#include "core/plan/inputs.h"

/// What the rules about bags share: the stage that receives the groups, and what its ForEach reads.
namespace pigscope {

/// A stage with a Package.
struct Grouping {
    Grouping(const Plan& in, const Stage& target);

    /// The statement's alias, or else the stage's id.
    [[nodiscard]] QString name() const;
    [[nodiscard]] QStringList inputNames() const { return namesOf(inputs); }
    [[nodiscard]] bool isDistinct() const;
    /// GROUP ALL, or any other key that is a constant.
    [[nodiscard]] bool hasOneKey() const;
    /// False where Pig itself adds the Package, to a JOIN, a CROSS, a DISTINCT, an ORDER, a RANK, a LIMIT or a
    /// UNION.
    [[nodiscard]] bool isGroupStatement() const;
    /// The operator's label, in quotes.
    [[nodiscard]] QString quoted(const Operator& op) const;

    const Plan& plan;
    const Stage& stage;
    const Operator& package;
    QList<ShuffleInput> inputs;
    /// What takes the Package's rows, if anything does.
    const Operator* next;
};

/// Whether it is the ForEach of a FOREACH statement, and not one that Pig adds.
bool isWrittenForEach(const Operator& op);
/// The expressions as a short list in a sentence.
QString textsOf(const QList<const Operator*>& expressions);

} // namespace pigscope
