// RANK takes two passes. Each task's Counter numbers its own rows and reports its total; the totals give each
// task an offset; and Rank adds the offset to the number.

#include "core/exec/operators/edge_writer.h"
#include "core/exec/operators/processor.h"

namespace pigscope::exec {
namespace {

/// By task: its total, or its offset.
using TaskFigures = std::map<int64_t, int64_t>;

void addFigure(TaskFigures& figures, Row row) {
    figures[fieldOf(row, 0).whole()] += fieldOf(row, 1).whole();
}

TaskFigures offsetsOf(TaskFigures totals) {
    int64_t before = 0;
    for (auto& [task, figure] : totals)
        before += std::exchange(figure, before);
    return totals;
}

bool gathersTotals(const Stage& stage) {
    const auto* rank = stage.body.isEmpty() ? nullptr : rootOf(stage.body.first()).as<ops::Rank>();
    return rank && rank->phase == ops::RankPhase::Stats;
}

QList<StageId> amongStages(QList<StageId> stages, const Plan& plan, bool gathering) {
    stages.removeIf([&](const StageId& id) { return gathersTotals(plan.stage(id)) != gathering; });
    return stages;
}

class CounterProcessor final : public Processor {
public:
    CounterProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_task(task.id.index),
          m_countsTies(!op.nested.isEmpty() && !op.as<ops::Rank>()->dense.value_or(false)),
          m_rowWriters(edgeWritersOf(op, task, amongStages(op.writesTo, task.flow.plan, false))),
          m_totalWriters(edgeWritersOf(op, task, amongStages(op.writesTo, task.flow.plan, true))) {
        if (Channel* totals = task.flow.rankTotals(op))
            m_totalWriters << &task.writerTo<EdgeWriter>(*totals, nullptr, StageId());
    }

    bool push(Row row) override {
        m_row.assign({Value::int32(m_task), Value::int64(m_total + 1)});
        m_row.insert(m_row.end(), row.begin(), row.end());
        // For RANK BY, a row is a key and the bag of the rows that tie on it.
        m_total += m_countsTies && !row.empty() && row.back().is(Kind::Bag) ? row.back().bag().count : 1;
        for (EdgeWriter* writer : m_rowWriters)
            writer->write(m_row);
        pass(m_row);
        return true;
    }

    void finish() override {
        for (EdgeWriter* writer : std::as_const(m_totalWriters))
            writer->write(std::array{Value::int32(m_task), Value::int64(m_total)});
    }

private:
    int m_task;
    bool m_countsTies;
    const QList<EdgeWriter*> m_rowWriters;
    QList<EdgeWriter*> m_totalWriters;
    int64_t m_total = 0;
    std::vector<Value> m_row;
};

class RankStatsProcessor final : public Processor {
public:
    RankStatsProcessor(const Operator& op, Task& task)
        : Processor(op, task), m_writers(edgeWritersOf(op, task, op.writesTo)) {}

    bool push(Row row) override { return addFigure(m_totals, row), true; }

    void finish() override {
        for (const auto& [task, offset] : offsetsOf(m_totals)) {
            const std::array row = {Value::int32(static_cast<int32_t>(task)), Value::int64(offset)};
            for (EdgeWriter* writer : m_writers)
                writer->write(row);
            pass(row);
        }
    }

private:
    const QList<EdgeWriter*> m_writers;
    TaskFigures m_totals;
};

class RankProcessor final : public Processor {
public:
    RankProcessor(const Operator& op, Task& task) : Processor(op, task) {
        Channel* totals = task.flow.rankTotals(op);
        const QList<Channel*> channels =
            totals ? QList{totals}
                   : task.flow.edgesFrom(amongStages(op.readsFrom, task.flow.plan, true), task.stage());
        for (const Channel* channel : channels) {
            for (const Spool* spool : channel->read())
                forEachRow(viewOf(*spool), [&](Row row) { addFigure(m_offsets, row); });
        }
        if (totals)
            m_offsets = offsetsOf(m_offsets);
    }

    bool push(Row row) override {
        m_row.assign({Value::int64(m_offsets[fieldOf(row, 0).whole()] + fieldOf(row, 1).whole())});
        m_row.insert(m_row.end(), row.begin() + std::min<ptrdiff_t>(2, std::ssize(row)), row.end());
        return pass(m_row);
    }

private:
    TaskFigures m_offsets;
    std::vector<Value> m_row;
};

} // namespace

ProcessorPtr makeRankProcessor(const Operator& op, Task& task) {
    switch (op.as<ops::Rank>()->phase) {
    case ops::RankPhase::Counter: return std::make_unique<CounterProcessor>(op, task);
    case ops::RankPhase::Stats: return std::make_unique<RankStatsProcessor>(op, task);
    case ops::RankPhase::Rank: return std::make_unique<RankProcessor>(op, task);
    }
    Q_UNREACHABLE();
}

} // namespace pigscope::exec
