#pragma once

#include "core/exec/tasks/task.h"

#include <set>

namespace pigscope::exec {

/// Follows a few rows into one stage. Senders report rows as they leave; when all have ended a few are chosen,
/// and the reducers report what becomes of those.
class TraceRecorder {
public:
    TraceRecorder(const Dataflow& flow, ShuffleTraceRequest request);

    /// Rows that count against one limit.
    struct Share {
        int input = 0;
        /// These two tell rows apart only where the request names keys.
        QString key;
        int partition = 0;
        bool toCombiner = false;

        bool operator<(const Share& other) const {
            return std::tie(input, key, partition, toCombiner) <
                   std::tie(other.input, other.key, other.partition, other.toCombiner);
        }
    };

    /// One writer's view. It stops looking once it has seen enough rows of each input.
    class SenderTap {
    public:
        SenderTap(TraceRecorder& recorder, const Task& task, StageId via);

        void sentSorted(const Shuffle& shuffle, int partition, ShuffleRecord record, bool toCombiner = false);
        void sentUnsorted(int partition, Row row);
        void stored(const QString& partFile, Row row);

    private:
        bool takes(const Share& share);
        void add(TracedRow row, std::string identity = {});

        TraceRecorder& m_recorder;
        TaskId m_task;
        TracedRow m_origin;
        std::map<Share, int> m_taken;
    };

    /// One reducer's view.
    class ReducerTap {
    public:
        ReducerTap(TraceRecorder& recorder, int partition) : m_recorder(recorder), m_partition(partition) {}

        void beginGroup(Bytes key);
        void took(ShuffleRecord record, ReducerEvent::Kind how, qint64 rowsHeld);
        void emitted(Row row);
        void endGroup();
        void finish();

    private:
        void addEvent(ReducerEvent::Kind kind, std::optional<int> row = {}, QStringList cells = {});

        TraceRecorder& m_recorder;
        int m_partition;
        std::string m_key;
        /// Whether some traced row has this key, and whether one has come in this group.
        bool m_keyIsTraced = false;
        bool m_groupIsTraced = false;
        TracedGroup m_totals;
        bool m_streamedRowIsUntraced = false;
        qint64 m_rowsHeld = 0;
        QList<TracedGroup> m_groups;
        QList<ReducerEvent> m_events;
    };

    /// A tap for the rows that a task sends to this output, if they are the ones to follow.
    std::optional<SenderTap> tapSender(const Task& task, const StageOutput& output);
    std::optional<ReducerTap> tapReducer(const Task& task, int partition);

    ShuffleTrace finish();

private:
    struct Sent {
        TracedRow row;
        /// The partition and the record: what a reducer knows it by.
        std::string identity;
    };

    void describeRoute();
    [[nodiscard]] int limitOfShare() const;
    void chooseRows();
    std::optional<int> claim(const std::string& identity);

    const Dataflow& m_flow;
    ShuffleTraceRequest m_request;
    std::optional<StageOutput> m_destination;
    const Shuffle* m_shuffle = nullptr;
    ShuffleTrace m_trace;
    std::atomic<bool> m_complete = true;

    std::mutex m_lock;
    std::multimap<TaskId, Sent> m_sent;
    std::multimap<TaskId, TracedRow> m_uncombined;
    std::once_flag m_chosen;
    std::set<std::string, std::less<>> m_awaitedKeys;
    std::multimap<std::string, int> m_awaited;
    std::map<int, std::pair<QList<TracedGroup>, QList<ReducerEvent>>> m_byPartition;
};

} // namespace pigscope::exec
