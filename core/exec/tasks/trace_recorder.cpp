#include "core/exec/tasks/trace_recorder.h"

#include "core/base/wording.h"
#include "core/plan/vertex_groups.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

namespace pigscope::exec {
namespace {

std::string identityOf(int partition, ShuffleRecord record) {
    return (std::to_string(partition) + ':').append(record.key).append(record.value);
}

} // namespace

TraceRecorder::TraceRecorder(const Dataflow& flow, ShuffleTraceRequest request)
    : m_flow(flow), m_request(std::move(request)), m_trace{m_request.stage} {
    if (!flow.plan.find(m_request.stage))
        abortRun({}, phrase("cannot trace %1: the plan has no such stage", m_request.stage));
    m_destination = outputThrough(flow.plan, m_request.stage);
    describeRoute();
}

void TraceRecorder::describeRoute() {
    const auto* target = m_destination ? std::get_if<StageId>(&*m_destination) : nullptr;
    m_trace.route = target ? ShuffleTrace::Route::Unsorted : ShuffleTrace::Route::Stored;
    if (!target)
        return;
    m_shuffle = m_flow.shuffleInto(*target);
    const QList<StageId> sources =
        *target == m_request.stage ? m_flow.plan.predecessors(*target) : QList{m_request.stage};
    const QList<Channel*> edges = m_flow.edgesFrom(sources, *target);
    if (*target != m_request.stage && !edges.isEmpty())
        m_shuffle = nullptr;
    for (const Channel* edge : m_shuffle ? QList<Channel*>() : edges) {
        m_trace.partitions = std::max(m_trace.partitions, edge->partitions());
        if (edge->kind() == EdgeKind::RoundRobin)
            m_trace.route = ShuffleTrace::Route::RoundRobin;
    }
    if (!m_shuffle)
        return;
    m_trace.route = ShuffleTrace::Route::Sorted;
    m_trace.partitions = m_shuffle->runs.partitions();
    m_trace.inputs = m_shuffle->inputNames;
    if (m_shuffle->package.isPackage(ops::Packager::Join) || m_shuffle->package.isPackage(ops::Packager::Lite))
        m_trace.streamedInput = m_shuffle->sortOrder.last();
}

std::optional<TraceRecorder::SenderTap> TraceRecorder::tapSender(const Task& task, const StageOutput& output) {
    if (output != m_destination)
        return std::nullopt;
    const auto* target = std::get_if<StageId>(&output);
    // Beside a shuffle, any other edge is a side input.
    if (m_shuffle && m_flow.edge(task.stage(), *target))
        return std::nullopt;
    const StageId route = routesTo(m_flow.plan, task.stage(), output).value(0);
    const StageId via = target && route == *target ? StageId() : route;
    if (m_flow.plan.stage(m_request.stage).isGroup() && via != m_request.stage)
        return std::nullopt;
    return SenderTap(*this, task, via);
}

std::optional<TraceRecorder::ReducerTap> TraceRecorder::tapReducer(const Task& task, int partition) {
    if (!m_shuffle || &m_shuffle->stage != task.phase.stage)
        return std::nullopt;
    std::call_once(m_chosen, [&] { chooseRows(); });
    return ReducerTap(*this, partition);
}

/// Takes the first rows of each sender, as evenly as it can.
void TraceRecorder::chooseRows() {
    QHash<std::pair<StageId, int>, int> seen;
    std::vector<std::pair<int, int>> turns;
    for (const auto& [task, sent] : m_sent)
        turns.emplace_back(seen[{sent.row.from, sent.row.input}]++, static_cast<int>(turns.size()));
    std::vector<std::pair<int, int>> ranked = turns;
    std::ranges::sort(ranked);
    const auto most = static_cast<size_t>(std::max(m_request.maxRows, 0));
    m_complete = m_complete && ranked.size() <= most;
    size_t position = 0;
    for (const auto& [task, sent] : m_sent) {
        if (ranked.size() > most && turns[position++] >= ranked[most])
            continue;
        m_awaited.emplace(sent.identity, static_cast<int>(m_trace.rows.size()));
        m_trace.rows << sent.row;
    }
}

std::optional<int> TraceRecorder::claim(const std::string& identity) {
    const std::scoped_lock lock(m_lock);
    const auto found = m_awaited.lower_bound(identity);
    if (found == m_awaited.end() || found->first != identity)
        return std::nullopt;
    return m_awaited.extract(found).mapped();
}

ShuffleTrace TraceRecorder::finish() {
    std::call_once(m_chosen, [&] { chooseRows(); });
    for (const auto& [partition, recorded] : m_byPartition) {
        for (ReducerEvent event : recorded.second) {
            event.group += static_cast<int>(m_trace.groups.size());
            m_trace.events << event;
        }
        m_trace.groups << recorded.first;
    }
    m_trace.complete = m_complete;
    return m_trace;
}

TraceRecorder::SenderTap::SenderTap(TraceRecorder& recorder, const Task& task, StageId via)
    : m_recorder(recorder), m_task(task.id), m_origin{task.stage(), task.id.index, std::move(via)} {}

bool TraceRecorder::SenderTap::takes(int input) {
    if (m_taken[input] < m_recorder.m_request.maxRows)
        return ++m_taken[input], true;
    m_recorder.m_complete = false;
    return false;
}

void TraceRecorder::SenderTap::add(TracedRow row, std::string identity) {
    const std::scoped_lock lock(m_recorder.m_lock);
    m_recorder.m_sent.emplace(m_task, Sent{std::move(row), std::move(identity)});
}

void TraceRecorder::SenderTap::sentSorted(const Shuffle& shuffle, int partition, ShuffleRecord record) {
    const int input = shuffle.sortOrder[static_cast<qsizetype>(InputByte::position(record.key))];
    const std::optional<QString>& wanted = m_recorder.m_request.key;
    if ((wanted && shuffle.keyText(record.key) != *wanted) || !takes(input))
        return;
    Arena arena;
    TracedRow row = m_origin;
    row.input = input;
    row.key = shuffle.keyText(record.key);
    const Bytes mainKey = shuffle.hasSecondaryKey ? SecondaryPart::cutOff(record.key) : record.key;
    row.keyBytes = QByteArray(mainKey.data(), std::ssize(mainKey));
    row.partition = partition;
    row.cells = record.value.empty() ? QStringList() : cellsOf(decodeRow(record.value, arena));
    add(row, identityOf(partition, record));
}

void TraceRecorder::SenderTap::sentUnsorted(int partition, Row row) {
    if (!takes(0))
        return;
    TracedRow traced = m_origin;
    traced.partition = partition;
    traced.cells = cellsOf(row);
    add(traced);
}

void TraceRecorder::SenderTap::stored(const QString& partFile, Row row) {
    if (!takes(0))
        return;
    TracedRow traced = m_origin;
    traced.partFile = partFile;
    traced.cells = cellsOf(row);
    add(traced);
}

void TraceRecorder::ReducerTap::beginGroup(Bytes key) {
    m_key = key;
    m_groupIsTraced = m_streamedRowIsUntraced = false;
    m_rowsHeld = 0;
}

void TraceRecorder::ReducerTap::addEvent(ReducerEvent::Kind kind, std::optional<int> row, QStringList cells) {
    m_events << ReducerEvent{kind, static_cast<int>(m_groups.size()) - 1, row, std::move(cells), m_rowsHeld};
}

void TraceRecorder::ReducerTap::took(ShuffleRecord record, ReducerEvent::Kind how, qint64 rowsHeld) {
    m_rowsHeld = rowsHeld;
    const std::optional<int> row = m_recorder.claim(identityOf(m_partition, record));
    m_streamedRowIsUntraced = !row && how == ReducerEvent::Kind::Streamed;
    if (!row)
        return;
    if (!std::exchange(m_groupIsTraced, true))
        m_groups << TracedGroup{m_recorder.m_shuffle->keyText(m_key), m_partition};
    m_groups.last().rows << *row;
    addEvent(how, row);
}

void TraceRecorder::ReducerTap::emitted(Row row) {
    // A join gives more rows than it takes.
    constexpr int emittedForEachRow = 4;
    if (!m_groupIsTraced || m_streamedRowIsUntraced)
        return;
    if (m_emitted++ < emittedForEachRow * m_recorder.m_request.maxRows)
        addEvent(ReducerEvent::Kind::Emitted, {}, abridgedCellsOf(row));
    else
        m_recorder.m_complete = false;
}

void TraceRecorder::ReducerTap::endGroup() {
    m_rowsHeld = 0;
    if (std::exchange(m_groupIsTraced, false))
        addEvent(ReducerEvent::Kind::Released);
}

void TraceRecorder::ReducerTap::finish() {
    const std::scoped_lock lock(m_recorder.m_lock);
    m_recorder.m_byPartition[m_partition] = {m_groups, m_events};
}

} // namespace pigscope::exec
