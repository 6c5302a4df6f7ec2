#include "core/exec/operators/shuffle_writer.h"

#include "core/exec/operators/reducer.h"
#include "core/exec/shuffle/groups.h"
#include "core/exec/shuffle/merger.h"

namespace pigscope::exec {
namespace {

bool isColumn(const Operator& op, int column) {
    const auto* project = op.as<ops::Project>();
    return project && project->form == ops::ProjectForm::Columns && project->columns == QList{column} &&
           op.inputs.isEmpty();
}

/// The operator of a combine plan that gets the bags of a sender's rows, if any does.
const Operator* readerOfPartials(const ShuffleSender& sender) {
    const Chain chain = chainsOf(sender.combiner.plan).value(0);
    if (!sender.branch)
        return chain.size() > 1 && chain[0]->isPackage(ops::Packager::Combiner) ? chain[1] : nullptr;
    const bool hasBranch =
        chain.size() > 1 && chain[1]->is<ops::Demux>() && *sender.branch < chain[1]->nested.size();
    return hasBranch && sender.sendsPartials ? &rootOf(chain[1]->nested[*sender.branch]) : nullptr;
}

/// Nothing unless the ForEach gives the key and then, for each bag, an Intermediate part that has a fold.
std::optional<Folds> foldsOf(const Operator& forEach) {
    if (!forEach.is<ops::ForEach>() || forEach.nested.size() < 2 || !isColumn(forEach.nested.first(), 0))
        return std::nullopt;
    Folds folds;
    for (int column = 1; column < forEach.nested.size(); ++column) {
        const Operator& item = forEach.nested[column];
        const auto* call = item.as<ops::Call>();
        const functions::Callee* callee = call ? functions::findCallee(call->function.className) : nullptr;
        const std::optional<functions::Fold> fold = callee && callee->part == functions::Part::Intermediate
                                                        ? functions::Fold::of(*callee)
                                                        : std::nullopt;
        if (!fold || item.inputs.size() != 1 || !isColumn(item.inputs.first(), column))
            return std::nullopt;
        folds.push_back(*fold);
    }
    return folds;
}

} // namespace

ShuffleWriter::ShuffleWriter(Task& task, Shuffle& shuffle, const Operator* writer)
    : m_task(task), m_shuffle(shuffle), m_combiner(shuffle.senders.constFind(writer)->combiner),
      m_shelf(*task.context.shelf),
      m_room(task.context.resources.shares().sortBuffer), m_traffic{.writer = writer,
                                                                    .to = shuffle.stage.id,
                                                                    .sorted = true},
      m_buffer(shuffle.runs.partitions()),
      m_tap(task.trace ? task.trace->tapSender(task, shuffle.stage.id) : std::nullopt) {
    ++task.sortingWriters;
}

const Folds* ShuffleWriter::foldsFor(const ShuffleSender& sender) {
    if (m_combiner.isEmpty() || m_shuffle.hasSecondaryPart)
        return nullptr;
    if (sender.keyOnly)
        return &m_folds.emplace_back();
    const Operator* reader = readerOfPartials(sender);
    const std::optional<Folds> folds = reader ? foldsOf(*reader) : std::nullopt;
    return folds ? &m_folds.emplace_back(*folds) : nullptr;
}

void ShuffleWriter::appendValue(const Payload& payload, Buffer& out) const {
    const Value& key = payload.spelledKey;
    if (payload.row)
        encodeRow(*payload.row, out, &m_shelf);
    if (key.isNull()) [[likely]]
        return;
    if (!payload.row)
        encodeRow(key.is(Kind::Tuple) ? key.fields() : Row(&key, 1), out);
    SpelledKey::append(key, out);
}

[[gnu::flatten]] void ShuffleWriter::addToSort(int partition, Bytes key, const Payload& payload,
                                               TraceRecorder::SenderTap* tap) {
    m_buffer.add(partition, key, [&](Buffer& out) {
        const size_t start = out.size();
        appendValue(payload, out);
        const Bytes value(out.data() + start, out.size() - start);
        if (const qint64 shelved = m_shelf.bytesBehind(value); shelved > 0 && m_combiner.isEmpty())
            m_traffic.bytes += shelved;
        if (tap) [[unlikely]]
            tap->sentSorted(m_shuffle, partition, {key, value}, !m_combiner.isEmpty());
    });
}

inline bool ShuffleWriter::addToTable(int partition, Bytes key, const Payload& payload) {
    if (!payload.folds || !m_usesTable)
        return false;
    m_usesTable = payload.spelledKey.isNull() &&
                  m_table.add(partition, key, payload.row ? *payload.row : Row(), *payload.folds);
    if (!m_usesTable)
        drainTable();
    return m_usesTable;
}

void ShuffleWriter::write(int partition, Bytes key, const Payload& payload) {
    if (!addToTable(partition, key, payload))
        addToSort(partition, key, payload, m_tap ? &*m_tap : nullptr);
    else if (m_tap) [[unlikely]]
        traceFolded(partition, key, payload);
    if ((m_buffer.memory() + m_table.memory()) * m_task.sortingWriters >= m_room) [[unlikely]]
        writeRuns();
}

void ShuffleWriter::traceFolded(int partition, Bytes key, const Payload& payload) {
    Buffer value;
    appendValue(payload, value);
    m_tap.value().sentSorted(m_shuffle, partition, {key, value.view()}, true);
}

void ShuffleWriter::drainTable() {
    m_table.drain([&](int partition, Bytes key, Row row) {
        addToSort(partition, key, {.row = row.size() > 1 ? &row : nullptr}, nullptr);
    });
}

void ShuffleWriter::close() {
    writeRuns();
    m_task.tally.traffic.push_back(m_traffic);
}

void ShuffleWriter::writeRuns() {
    drainTable();
    qint64 spilled = 0;
    for (int partition = 0; partition < m_shuffle.runs.partitions(); ++partition) {
        SortBuffer::Sorted sorted = m_buffer.sort(partition);
        if (sorted.empty())
            continue;
        Spool run =
            m_combiner.isEmpty() ? collectRun(sorted, m_task.context.resources) : combined(sorted, partition);
        m_traffic.rows += run.count();
        m_traffic.bytes += run.bytes();
        spilled += run.spilledBytes();
        m_shuffle.runs.add(m_task.id, partition, std::move(run));
    }
    m_task.context.spills.note(spilled);
    m_buffer.clear();
}

Spool ShuffleWriter::combined(SortedRecords& sorted, int partition) {
    Spool run(m_task.context.resources);
    const auto send = [&](Bytes key, const auto& writeValue) {
        run.write([&](Buffer& out) {
            appendSized(out, [&] { out.append(key); });
            const size_t start = out.size();
            writeValue(out);
            const Bytes value = out.view().substr(start);
            m_traffic.bytes += m_shelf.bytesBehind(value);
            if (m_tap)
                m_tap->sentSorted(m_shuffle, partition, {key, value});
        });
    };
    if (m_combiner.plan.isEmpty()) {
        for (Groups groups(sorted); groups.nextGroup();)
            send(groups.key(), [&](Buffer& out) { out.append(groups.firstValue()); });
    } else {
        GroupState group;
        group.combined = [&](const Operator& rearrange, Row row) {
            m_traffic.writer = &rearrange;
            const bool keyOnly = m_shuffle.senderTo(static_cast<int>(group.branch))->keyOnly;
            send(group.key, [&](Buffer& out) {
                appendValue({keyOnly ? nullptr : &row, group.spelledKey}, out);
            });
        };
        combine(sorted, chainsOf(m_combiner.plan).first(), m_shuffle, m_task, group);
    }
    run.close();
    return run;
}

} // namespace pigscope::exec
