#pragma once

#include "core/exec/tasks/dataflow.h"
#include "core/exec/tasks/tally.h"
#include "core/values/dates/zones.h"

namespace pigscope::exec {

class TraceRecorder;

/// Where a task's rows leave it. Several branches of a Split may share one.
class Writer {
public:
    virtual ~Writer() = default;
    virtual void close() = 0;
};

/// What the operators of one running task share.
class Task {
public:
    Task(Dataflow& dataflow, RunResources& resources, TraceRecorder* recorder, const Phase& ofPhase, int index);

    Dataflow& flow;
    const Phase& phase;
    const TaskId id;
    /// Null unless a trace was asked for.
    TraceRecorder* const trace;
    Context context;
    Tally tally;

    [[nodiscard]] const StageId& stage() const { return phase.stage->id; }
    Meter& meterOf(const Operator& op);

    /// The task's one writer to this destination, made when first needed.
    template <typename Kind, typename Destination, typename... Arguments>
    Kind& writerTo(Destination& destination, const Arguments&... arguments) {
        auto found =
            std::ranges::find(m_writers, static_cast<const void*>(&destination), &OpenWriter::destination);
        if (found == m_writers.end())
            found = m_writers.insert(found,
                                     {&destination, std::make_unique<Kind>(*this, destination, arguments...)});
        return static_cast<Kind&>(*found->writer);
    }
    /// How many writers share the task's sort buffer.
    size_t sortingWriters = 0;

    /// Closes the writers, and gives all that the task counted.
    Tally finish();

private:
    struct OpenWriter {
        const void* destination;
        std::unique_ptr<Writer> writer;
    };
    std::vector<OpenWriter> m_writers;
    BagShelf m_shelf{context.resources, context.spills};
    DefaultZoneScope m_zone;
};

} // namespace pigscope::exec
