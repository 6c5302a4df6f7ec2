#include "core/base/wording.h"
#include "core/exec/files/part_files.h"
#include "core/exec/operators/edge_writer.h"
#include "core/exec/operators/processor.h"
#include "core/values/run_error.h"

namespace pigscope::exec {
namespace {

/// On Tez the name tells the vertex and its output, so the members of a group never write the same file.
QString partFileName(const Task& task, const Operator& store) {
    const auto padded = [](qsizetype number, int width) {
        return QString::number(number).rightJustified(width, '0');
    };
    const QString number = padded(task.id.index, 5);
    if (task.phase.kind != Phase::Kind::Vertex)
        return phrase(task.phase.kind == Phase::Kind::Map ? "part-m-%1" : "part-r-%1", number);
    const qsizetype output = operatorsOfKind<ops::Store>(task.phase.pipeline()).indexOf(&store);
    return phrase("part-v%1-o%2-r-%3", padded(task.phase.ordinal, 3), padded(output, 3), number);
}

class StoreProcessor final : public Processor {
public:
    StoreProcessor(const Operator& op, Task& task, Location& location)
        : Processor(op, task), m_task(task), m_location(location), m_traffic{&op},
          m_files(*location.store, location.folder,
                  partFileName(task, op) +
                      partEndingOf(op, location.format, task.flow.plan.context().properties),
                  task.id.index),
          m_writer(location.format.write(m_files, location.store->schema)),
          m_tap(task.trace ? task.trace->tapSender(task, op.as<ops::Store>()->sharedOutput.value_or(op.id))
                           : std::nullopt) {
        if (location.kept)
            m_kept.emplace(task.context.resources);
    }

    bool push(Row row) override {
        try {
            m_writer->write(row);
        } catch (const ValueFault& fault) {
            m_task.context.abortOnRow(*m_location.store, row, fault);
        }
        ++m_traffic.rows;
        if (m_kept)
            addRow(*m_kept, row, m_task.context.shelf);
        if (m_tap)
            m_tap->stored(m_files.partName(), row);
        return pass(row);
    }

    void finish() override {
        m_writer->finish();
        m_traffic.bytes = m_files.close();
        m_location.rowCount += m_traffic.rows;
        m_task.tally.stage.rowsStored += m_traffic.rows;
        m_task.tally.traffic.push_back(m_traffic);
        if (m_kept) {
            m_kept->close();
            if (m_kept->count() > 0) {
                const std::scoped_lock lock(m_location.lock);
                m_location.parts.emplace(m_task.id,
                                         WrittenPart{m_files.partName(), m_task.id.index, m_files.paths()});
            }
            m_location.kept.value().add(m_task.id, 0, std::move(*m_kept));
        }
    }

private:
    Task& m_task;
    Location& m_location;
    Traffic m_traffic;
    PartFiles m_files;
    std::unique_ptr<storage::RowWriter> m_writer;
    std::optional<TraceRecorder::SenderTap> m_tap;
    std::optional<Spool> m_kept;
};

class TemporaryStoreProcessor final : public Processor {
public:
    TemporaryStoreProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_writer(task.writerTo<EdgeWriter>(
                                   *task.flow.temporaryFile(op.as<ops::Store>()->path), &op, StageId())) {}

    bool push(Row row) override {
        m_writer.write(row);
        return pass(row);
    }

private:
    EdgeWriter& m_writer;
};

} // namespace

ProcessorPtr makeStoreProcessor(const Operator& op, Task& task) {
    if (Location* location = task.flow.locationOf(op))
        return std::make_unique<StoreProcessor>(op, task, *location);
    return std::make_unique<TemporaryStoreProcessor>(op, task);
}

} // namespace pigscope::exec
