#pragma once

#include "core/exec/counters.h"
#include "core/exec/expressions/context.h"
#include "core/exec/run.h"
#include "core/storage/input.h"

namespace pigscope::exec {

/// Counts the rows that leave one operator in one task. Now and then it also looks whether the run goes on.
class Meter {
public:
    Meter(const RunResources& resources, const RunOptions& options)
        : m_resources(&resources), m_options(&options) {}

    [[gnu::always_inline]] void note(Row row) {
        if (m_counters.rows++ >= m_nextLook) [[unlikely]]
            look(row);
    }
    /// Shows it every row from now on, or none again.
    void observe(std::function<void(Row)> observer) { m_observer = std::move(observer), m_nextLook = 0; }

    [[nodiscard]] const OperatorCounters& counters() const { return m_counters; }

private:
    void look(Row row);

    OperatorCounters m_counters;
    qint64 m_nextLook = 0;
    const RunResources* m_resources;
    const RunOptions* m_options;
    std::function<void(Row)> m_observer;
};

/// What one task sent to one place.
struct Traffic {
    /// The operator whose rows these are.
    const Operator* writer = nullptr;
    /// The stage that reads them. Empty for a Store.
    StageId to;
    qint64 rows = 0;
    qint64 bytes = 0;
    bool sorted = false;
};

/// What looked wrong about the file of a Load.
struct FileDoubts {
    /// Rows with more fields than the schema has columns.
    qint64 longRows = 0;
    InputPosition firstLongRow;

    struct Line {
        InputPosition position;
        QString message;
    };
    /// The first of each kind.
    std::map<storage::Doubt::Kind, Line> ofLoader;

    /// Adds what a later task found.
    void add(const FileDoubts& later);
};

/// Everything that one task counted.
struct Tally {
    StageCounters stage;
    std::map<const Operator*, Meter> meters;
    std::vector<Traffic> traffic;
    std::map<const Operator*, LostValues> lostValues;
    std::map<const Operator*, FileDoubts> doubts;
};

constexpr qsizetype hottestKeyCount = 5;

/// Adds a key to a list that has the most rows first. A key that several reducers share is summed.
void addHotKey(QList<HotKey>& hottest, const HotKey& key);

} // namespace pigscope::exec
