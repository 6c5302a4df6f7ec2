#pragma once

#include "core/plan/plan.h"

namespace pigscope::exec {

/// A Store of the plan, and the stage that holds it.
struct PlanStore {
    const Stage* stage = nullptr;
    const Operator* op = nullptr;
};

/// Finds the Stores whose rows a stage reads back.
class StoreIndex {
public:
    explicit StoreIndex(const Plan& plan);

    /// The Stores that write `path`, or the folder that it is in, before `reader` runs.
    [[nodiscard]] QList<PlanStore> writersOf(const QString& path, const StageId& reader) const;
    /// Where a Store's files are when the script ends. Empty if a command has removed them.
    [[nodiscard]] QString finalPathOf(const Operator& store) const;
    /// Refuses a Load that a file on this machine must not stand in for, as an earlier batch has been at its
    /// path.
    void checkReadable(const Operator& load, const Stage& reader) const;

private:
    /// The batches during which a Store's files are at one path.
    struct Stay {
        PlanStore store;
        int first = 0;
        int last = std::numeric_limits<int>::max();
    };

    void relocateAfter(int batch);

    const Plan& m_plan;
    QMap<QString, QList<Stay>> m_stays;
    QHash<const Operator*, QString> m_relocated;
};

} // namespace pigscope::exec
