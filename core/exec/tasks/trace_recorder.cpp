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

int TraceRecorder::limitOfShare() const {
    return m_request.keys.isEmpty() ? m_request.maxRows : std::min(m_request.maxRows, m_request.maxRowsOfKey);
}

/// Takes the first rows of each sender, or of each wanted key, as evenly as it can.
void TraceRecorder::chooseRows() {
    const bool byKey = !m_request.keys.isEmpty();
    std::map<Share, int> seen;
    std::vector<std::pair<int, int>> turns;
    for (const auto& [task, sent] : m_sent) {
        const TracedRow& row = sent.row;
        const Share share{row.input, byKey ? row.key.value_or(QString()) : row.from.text(),
                          byKey ? row.partition.value_or(0) : 0};
        turns.emplace_back(seen[share]++, static_cast<int>(turns.size()));
    }
    std::vector<std::pair<int, int>> ranked = turns;
    std::ranges::sort(ranked);
    const auto most = static_cast<size_t>(std::max(m_request.maxRows, 0));
    size_t position = 0;
    for (const auto& [task, sent] : m_sent) {
        const std::pair<int, int> turn = turns[position++];
        if (turn.first >= limitOfShare() || (ranked.size() > most && turn >= ranked[most])) {
            m_complete = false;
            continue;
        }
        m_awaited.emplace(sent.identity, static_cast<int>(m_trace.rows.size()));
        m_awaitedKeys.emplace(bytesOf(sent.row.keyBytes).substr(0, bytesOf(sent.row.keyBytes).size() - 1));
        m_trace.rows << sent.row;
    }
    for (const auto& [task, early] : m_uncombined) {
        const auto isItsResult = [&folded = early](const TracedRow& row) {
            return row.from == folded.from && row.task == folded.task && row.keyBytes == folded.keyBytes;
        };
        if (std::ranges::any_of(m_trace.rows, isItsResult))
            m_trace.uncombined << early;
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

bool TraceRecorder::SenderTap::takes(const Share& share) {
    if (int& taken = m_taken[share]; taken < m_recorder.limitOfShare())
        return ++taken, true;
    m_recorder.m_complete = false;
    return false;
}

void TraceRecorder::SenderTap::add(TracedRow row, std::string identity) {
    const std::scoped_lock lock(m_recorder.m_lock);
    m_recorder.m_sent.emplace(m_task, Sent{std::move(row), std::move(identity)});
}

void TraceRecorder::SenderTap::sentSorted(const Shuffle& shuffle, int partition, ShuffleRecord record,
                                          bool toCombiner) {
    const size_t position = InputByte::position(record.key);
    Share share{.input = shuffle.sortOrder[static_cast<qsizetype>(position)], .toCombiner = toCombiner};
    const QStringList& wanted = m_recorder.m_request.keys;
    if (!wanted.isEmpty())
        share = {share.input, shuffle.keyText(record.key), partition, toCombiner};
    if ((!wanted.isEmpty() && !wanted.contains(share.key)) || !takes(share))
        return;
    Arena arena;
    TracedRow row = m_origin;
    row.input = share.input;
    row.key = shuffle.keyText(record.key);
    row.keyHoldsNull = holdsNull(shuffle.keyOf(record.key, arena));
    const Bytes mainKey = shuffle.hasSecondaryPart ? SecondaryPart::cutOff(record.key) : record.key;
    row.keyBytes = QByteArray(mainKey.data(), std::ssize(mainKey));
    // A fault may have altered it.
    row.keyBytes.back() = InputByte::make(static_cast<int>(position), row.keyHoldsNull);
    if (shuffle.hasSecondaryPart && shuffle.fault == ShuffleFault::None) {
        const Bytes rest = record.key.substr(mainKey.size());
        row.secondaryBytes = QByteArray(rest.data(), std::ssize(rest)).chopped(sizeof(uint32_t) + 1);
    }
    row.partition = partition;
    row.cells = record.value.empty() ? QStringList() : abridgedCellsOf(decodeRow(record.value, arena));
    if (!toCombiner)
        return add(row, identityOf(partition, record));
    const std::scoped_lock lock(m_recorder.m_lock);
    m_recorder.m_uncombined.emplace(m_task, row);
}

void TraceRecorder::SenderTap::sentUnsorted(int partition, Row row) {
    if (!takes({}))
        return;
    TracedRow traced = m_origin;
    traced.partition = partition;
    traced.cells = abridgedCellsOf(row);
    add(traced);
}

void TraceRecorder::SenderTap::stored(const QString& partFile, Row row) {
    if (!takes({}))
        return;
    TracedRow traced = m_origin;
    traced.partFile = partFile;
    traced.cells = abridgedCellsOf(row);
    add(traced);
}

void TraceRecorder::ReducerTap::beginGroup(Bytes key) {
    m_key = key;
    m_keyIsTraced = m_recorder.m_awaitedKeys.contains(withoutInput(key));
    m_groupIsTraced = m_streamedRowIsUntraced = false;
    m_totals = {.rowsByInput = QList<qint64>(m_keyIsTraced ? m_recorder.m_shuffle->sortOrder.size() : 0)};
    m_rowsHeld = 0;
}

void TraceRecorder::ReducerTap::addEvent(ReducerEvent::Kind kind, std::optional<int> row, QStringList cells) {
    m_events << ReducerEvent{kind, static_cast<int>(m_groups.size()) - 1, row, std::move(cells), m_rowsHeld};
}

void TraceRecorder::ReducerTap::took(ShuffleRecord record, ReducerEvent::Kind how, qint64 rowsHeld) {
    if (!m_keyIsTraced)
        return;
    m_rowsHeld = rowsHeld;
    m_totals.peakRowsHeld = std::max(m_totals.peakRowsHeld, rowsHeld);
    ++m_totals.rowsByInput[m_recorder.m_shuffle
                               ->sortOrder[static_cast<qsizetype>(InputByte::position(record.key))]];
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
    ++m_totals.rowsOut;
    if (!m_groupIsTraced || m_streamedRowIsUntraced)
        return;
    if (m_totals.rowsOut <= qint64{emittedForEachRow} * m_recorder.m_request.maxRows)
        addEvent(ReducerEvent::Kind::Emitted, {}, abridgedCellsOf(row));
    else
        m_recorder.m_complete = false;
}

void TraceRecorder::ReducerTap::endGroup() {
    m_rowsHeld = 0;
    if (!std::exchange(m_groupIsTraced, false))
        return;
    addEvent(ReducerEvent::Kind::Released);
    TracedGroup& group = m_groups.last();
    group.rowsByInput = m_totals.rowsByInput;
    group.peakRowsHeld = m_totals.peakRowsHeld;
    group.rowsOut = m_totals.rowsOut;
}

void TraceRecorder::ReducerTap::finish() {
    const std::scoped_lock lock(m_recorder.m_lock);
    m_recorder.m_byPartition[m_partition] = {m_groups, m_events};
}

} // namespace pigscope::exec
