#pragma once

#include "core/exec/shuffle/sort_buffer.h"
#include "core/exec/tasks/task.h"

#include <memory>
#include <optional>

/// The keys on which Pig's comparators disagree with each other: one double that is NaN or -0.0, and in a JOIN
/// or a COGROUP, bigdecimals such as 1.0 and 1.00. Pig sorts their bytes and groups their values, so its rows
/// depend on the engine, the reducers and the other keys. A run gives what its engine mostly does, and warns.
namespace pigscope::exec {

/// The sender's part.
class OddKeys {
public:
    /// Nothing if the sender's keys cannot be such.
    static std::optional<OddKeys> of(const Operator& sender, const Shuffle& shuffle, Task& task);

    /// Once the reducer is chosen: appends what keeps the key apart from those that it does not meet in Pig.
    void setApart(Value key, Buffer& bytes);

private:
    OddKeys(const Operator& sender, Task& task) : m_sender(&sender), m_task(&task) {}

    const Operator* m_sender;
    Task* m_task;
    bool m_sorts = false;
    bool m_partsNaNs = false;
    bool m_partsScales = false;
    uint64_t m_nans = 0;
};

/// The same records, and a warning where equal bigdecimals differ in scale. Null if the shuffle has no such
/// keys.
std::unique_ptr<SortedRecords> watchScales(SortedRecords& records, const Shuffle& shuffle, Context& context);

} // namespace pigscope::exec
