#pragma once

#include "core/exec/values.h"
#include "core/plan/stage.h"
#include "core/values/memory/spool.h"

#include <map>

namespace pigscope::exec {

/// A task's place in the run. Outputs are read in this order, whichever task ended first.
struct TaskId {
    int phase = 0;
    int index = 0;

    bool operator<(const TaskId& other) const {
        return std::pair(phase, index) < std::pair(other.phase, other.index);
    }
};

/// What tasks have written for later ones to read: an edge, a shuffle's sorted runs or a temporary file.
class Channel {
public:
    explicit Channel(EdgeKind kind = EdgeKind::File, int partitions = 1)
        : m_kind(kind), m_parts(static_cast<size_t>(partitions)) {}

    [[nodiscard]] EdgeKind kind() const { return m_kind; }
    [[nodiscard]] int partitions() const { return static_cast<int>(m_parts.size()); }
    /// Whether the writer chooses the task that gets each row.
    [[nodiscard]] bool isPartitioned() const {
        return m_kind == EdgeKind::RoundRobin || m_kind == EdgeKind::ScatterGather;
    }

    /// May be called from several threads.
    void add(TaskId writer, int partition, Spool rows);

    /// These are for when all writers have ended.
    [[nodiscard]] std::vector<const Spool*> read(int partition = 0) const;
    std::vector<Spool> take(int partition = 0);
    void clear();

private:
    EdgeKind m_kind;
    std::mutex m_lock;
    std::vector<std::multimap<TaskId, Spool>> m_parts;
};

} // namespace pigscope::exec
