#pragma once

#include "core/functions/function.h"
#include "core/functions/regex/java_regex.h"
#include "core/values/codecs/row_codec.h"
#include "core/values/memory/arena.h"

namespace pigscope::functions {

/// What a call needs of the task that runs it.
class Host {
public:
    virtual ~Host() = default;

    /// Sorts more rows than fit in memory.
    virtual void addToSort(Value key, bool ascending, Row row) = 0;
    /// The first rows of those that were added. The bag lasts until the next sort ends.
    virtual Value sortedRows(int64_t limit) = 0;
    /// The same, with one row for each key.
    virtual Value distinctRows() = 0;

    virtual uint64_t randomBits() = 0;
    /// The call gives null or skips a value, as in Pig, for a reason that the user should hear.
    virtual void warn(const QString& why) = 0;
};

/// One call in a plan: the arguments for this row, and what lasts from row to row.
class Call {
public:
    /// `declared` is what the plan says of the arguments. Results are made in `memory`.
    Call(const Callee& called, QStringList constructorArguments, const Schema& declared, Arena& memory,
         Host& task);

    /// Throws a ValueFault where Pig's job fails.
    Value invoke(std::span<Value> given);

    // The rest is for bodies.

    const Callee& callee;
    Arena& arena;
    Host& host;
    /// Whether the plan's types are all Pig's, so that a value of another type is a fault. If not, it is cast.
    const bool isStrict;
    /// What the class takes in its bag.
    const Kind element;
    Row arguments;
    /// How many rows came before this one.
    int64_t earlierCalls = 0;
    /// For a body to keep from row to row.
    uint64_t state = 0;
    BagReader reader;
    JavaRegex regex;

    [[nodiscard]] Value operator[](size_t index) const { return fieldOf(arguments, index); }
    /// An argument for which null fails the job. `role` names it: "its limit".
    [[nodiscard]] Value required(size_t index, const char* role) const;
    [[nodiscard]] QString string(size_t index) const;
    /// The argument of the function's constructor, as DEFINE gives it. A null string if there is none.
    [[nodiscard]] QString setting(qsizetype index = 0) const { return m_settings.value(index); }

    [[nodiscard]] Value result(const QString& text) const;
    [[nodiscard]] Value tupleOf(const std::vector<Value>& fields) const {
        return Value::tuple(arena.copy(fields));
    }
    /// A bag with one row for each value.
    [[nodiscard]] Value bagOfSingles(const std::vector<Value>& values) const;

    /// Fails the job. The function's name goes before `what`.
    [[noreturn]] void fail(const QString& what) const;
    /// Gives null, and tells the user why.
    [[nodiscard]] Value giveUp(const QString& what) const;

private:
    [[nodiscard]] Value misfit(const QString& what) const;
    [[nodiscard]] QString name() const;

    QStringList m_settings;
    /// Of each argument so far. `Null` takes any.
    std::vector<Kind> m_kinds;
};

} // namespace pigscope::functions
