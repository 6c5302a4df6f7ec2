#pragma once

#include "core/exec/values.h"
#include "core/plan/operator.h"
#include "core/values/codecs/bag_shelf.h"
#include "core/values/memory/arena.h"
#include "core/values/memory/spool.h"

#include <map>
#include <random>

namespace pigscope::exec {

struct Substitutes;

/// Where in a data file a row began.
struct InputPosition {
    const QString* file = nullptr;
    qint64 offset = 0;
};

/// The values that one operator turned into null because they did not convert.
struct LostValues {
    qint64 count = 0;
    QString first;
    QString wantedType;
    InputPosition position;
    /// Set instead of the value and its type where a function gave up: why it did, the first time.
    QString reason;
    enum class Outcome {
        BecameNull,
        /// The reason would have failed the job, had the rows not been made up.
        Forgiven,
        /// The values are whole, but Pig's rows for them cannot be relied on.
        Kept,
    };
    Outcome outcome = Outcome::BecameNull;
};

/// Ends a run at a value, unless that is forgiven.
struct RowError : RunError {
    ValueFault fault;
};

/// What the expressions of one task share.
struct Context {
    explicit Context(RunResources& shared, uint64_t seed = 0) : resources(shared), random(seed) {}

    RunResources& resources;
    /// Whoever evaluates an expression rewinds this when done with the value.
    Arena arena;
    SpillTally spills;
    /// Null outside a run, where a value may outlive the resources.
    BagShelf* shelf = nullptr;
    std::mt19937_64 random;
    /// The row of the outermost ForEach, for the plans nested in its block.
    Row outerRow;
    /// The bags of that row are a later batch of the same key, so what counts or compares their rows goes on.
    bool continuesBags = false;
    /// Unset where the task does not read a data file.
    InputPosition position;
    std::map<const Operator*, LostValues> lostValues;
    /// The rows of the relation that a ReadScalars call reads.
    std::function<std::vector<const Spool*>(const Operator&)> scalarRows;

    int taskIndex = 0;
    /// What the first part file in a folder holds, for a function that reads one.
    std::function<Result<QByteArray>(const Operator& call, const QString& path)> storedBytes;

    /// Why a bytearray of this task cannot be cast to a type, if it cannot. Null if all can.
    std::function<QString(DataType)> refusesCast;

    /// Null if nothing stands in for anything.
    const Substitutes* substitutes = nullptr;

    /// Made-up rows are at fault where a value would fail the job, so such a value becomes null.
    [[nodiscard]] bool forgivesFaults() const;
    void noteLost(const Operator& op, Value value, const QString& wantedType);
    void noteGivenUp(const Operator& call, const QString& reason);
    void noteForgiven(const Operator& op, const QString& fault);
    void noteCaution(const Operator& op, const QString& caution);
    /// Ends the run with the fault, the row and where in a data file that began.
    [[noreturn]] void abortOnRow(const Operator& op, Row row, const ValueFault& fault) const;
    [[nodiscard]] Spool newBag(size_t sharedBy = 1) const {
        return Spool(resources, resources.shares().bags / sharedBy);
    }
};

/// Gives back what was taken from an arena while it lived.
class ArenaScope {
public:
    [[gnu::always_inline]] explicit ArenaScope(Arena& arena) : m_arena(arena), m_mark(arena.mark()) {}
    Q_DISABLE_COPY_MOVE(ArenaScope)
    [[gnu::always_inline]] ~ArenaScope() { m_arena.rewind(m_mark); }

private:
    Arena& m_arena;
    Arena::Mark m_mark;
};

/// Ends the run, or refuses it, with a message that names the operator.
[[noreturn]] void abortAt(const Operator& op, const QString& why);

} // namespace pigscope::exec
