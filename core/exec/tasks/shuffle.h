#pragma once

#include "core/exec/expressions/bag_operators.h"
#include "core/exec/shuffle/partitioner.h"
#include "core/exec/shuffle_trace.h"
#include "core/exec/tasks/batched_foreach.h"
#include "core/exec/tasks/channel.h"
#include "core/plan/inputs.h"

namespace pigscope::exec {

/// An operator that sends keyed rows to a Package.
struct ShuffleSender {
    StageId stage;
    Pipeline keyParts;
    Directions directions;
    /// What orders the rows of one key, if anything does.
    Pipeline secondaryParts;
    Directions secondaryDirections;
    int input = 0;
    /// Where jobs were merged.
    std::optional<int> branch;
    /// For DISTINCT, the key is all that is sent.
    bool keyOnly = false;
    /// A LIMIT on MapReduce sends each row as its own key, which nothing reads.
    bool hasIdleKey = false;
    /// Its rows are the partial results of a combiner.
    bool sendsPartials = false;
    /// The side of a skewed join that goes to every reducer of a hot key.
    bool copiesHotKeys = false;
    Combiner combiner;
};

/// The way into one Package: who sends, how keys are laid out and dealt, and the sorted runs on their way.
class Shuffle {
public:
    Shuffle(const Plan& plan, const Stage& target, int reducers);

    const Stage& stage;
    const Operator& package;
    QHash<const Operator*, ShuffleSender> senders;
    QStringList inputNames;
    /// The inputs' indexes in the order in which they sort.
    QList<int> sortOrder;
    Channel runs;
    Partitioner partitioner;
    /// The keys of all its inputs end in a `SecondaryPart`: it has a secondary key, or a fault.
    bool hasSecondaryPart = false;
    std::optional<BatchedForEach> batches;
    ShuffleFault fault = ShuffleFault::None;

    [[nodiscard]] bool hasBranches() const { return m_hasBranches; }
    [[nodiscard]] bool isSkewedJoin() const;
    /// One of the senders to this branch. They agree on how the Package must read their rows.
    [[nodiscard]] const ShuffleSender* senderTo(int branch) const;

    /// Makes the partitioner of a sort or a skewed join from the rows of its sampling stage.
    void partitionBySample(const Channel& sample);

    void breakWith(ShuffleFault wanted);
    /// The key in a record's key bytes.
    [[nodiscard]] Value keyOf(Bytes keyBytes, Arena& arena) const;
    [[nodiscard]] QString keyText(Bytes keyBytes) const;

private:
    bool m_hasBranches = package.isPackage(ops::Packager::MultiQuery);
};

} // namespace pigscope::exec
