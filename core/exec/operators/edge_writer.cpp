#include "core/exec/operators/edge_writer.h"

namespace pigscope::exec {

EdgeWriter::EdgeWriter(Task& task, Channel& channel, const Operator* writer, const StageId& to)
    : m_task(task), m_channel(channel), m_traffic{writer, to},
      // Tasks start their rounds at different places, or the first reader would get more than its share.
      m_turn(static_cast<size_t>(task.id.index % channel.partitions())),
      m_tap(task.trace && !to.isEmpty() ? task.trace->tapSender(task, to) : std::nullopt) {
    for (int partition = 0; partition < channel.partitions(); ++partition)
        m_parts.emplace_back(task.context.resources);
}

void EdgeWriter::write(Row row) {
    BagShelf* shelf = m_task.context.shelf;
    m_record.clear();
    encodeRow(row, m_record, shelf);
    const qint64 shelvedBytes = shelf->bytesBehind(m_record.view());
    size_t partition = m_turn;
    // The place of a shelved bag differs from run to run, so it must not be hashed.
    if (m_parts.size() > 1 && m_channel.kind() == EdgeKind::ScatterGather && shelvedBytes == 0)
        partition = static_cast<size_t>(hashPartition(m_record.view(), m_channel.partitions()));
    else
        m_turn = partition + 1 == m_parts.size() ? 0 : partition + 1;
    m_parts[partition].add(m_record.view());
    m_traffic.bytes += shelvedBytes;
    if (m_tap)
        m_tap->sentUnsorted(static_cast<int>(partition), row);
}

void EdgeWriter::close() {
    qint64 spilled = 0;
    int partition = 0;
    for (Spool& part : m_parts) {
        part.close();
        m_traffic.rows += part.count();
        m_traffic.bytes += part.bytes();
        spilled += part.spilledBytes();
        m_channel.add(m_task.id, partition++, std::move(part));
    }
    m_task.context.spills.note(spilled);
    m_task.tally.traffic.push_back(m_traffic);
}

QList<EdgeWriter*> edgeWritersOf(const Operator& op, Task& task, const QList<StageId>& targets) {
    QList<EdgeWriter*> writers;
    for (const StageId& target : targets) {
        if (Channel* edge = task.flow.edge(task.stage(), target))
            writers << &task.writerTo<EdgeWriter>(*edge, &op, target);
    }
    return writers;
}

} // namespace pigscope::exec
