#pragma once

#include "core/functions/function.h"
#include "core/functions/regex/java_regex.h"
#include "core/values/codecs/row_codec.h"
#include "core/values/memory/arena.h"

#include <any>

namespace pigscope::functions {

/// What a call needs of the task that runs it.
class Host {
public:
    virtual ~Host() = default;

    /// Makes a bag of more rows than fit in memory.
    virtual void addToResult(Row row) = 0;
    /// The rows that this call has added. The bag lasts until the next call.
    virtual Value resultRows() = 0;
    /// Sorts more rows than fit in memory.
    virtual void addToSort(Value key, bool ascending, Row row) = 0;
    /// The first rows of those that were added. The bag lasts until the next sort ends.
    virtual Value sortedRows(int64_t limit) = 0;
    /// The same, with one row for each key.
    virtual Value distinctRows() = 0;

    virtual uint64_t randomBits() = 0;
    /// Which of its stage's tasks this is.
    [[nodiscard]] virtual int taskIndex() const = 0;
    /// When the run began, in milliseconds since 1970.
    [[nodiscard]] virtual int64_t startTime() const = 0;
    /// What the first part file in that folder holds.
    virtual QByteArray storedBytes(const QString& path) = 0;
    /// The call gives null or skips a value, as in Pig, for a reason that the user should hear.
    virtual void warn(const QString& why) = 0;
};

/// One call in a plan: the arguments for this row, and what lasts from row to row.
class Call {
public:
    /// `types` is what the plan says of the arguments. Results are made in `memory`.
    Call(const Callee& called, QStringList constructorArguments, const Schema& types, Arena& memory,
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
    /// The arguments' types, and the names of those that are columns, as far as the plan gives them.
    const Schema declared;
    Row arguments;
    /// How many rows came before this one.
    int64_t earlierCalls = 0;
    /// For a body to keep from row to row.
    uint64_t state = 0;
    BagReader reader;
    JavaRegex regex;

    /// Something costly, which `make` makes for the first row, and again whenever `source` changes.
    template <typename Make>
    auto& kept(Bytes source, Make make, size_t slot = 0) {
        Kept& last = m_kept.at(slot);
        if (!last.made.has_value() || last.source != source)
            last = {std::string(source), make()};
        return *std::any_cast<decltype(make())>(&last.made);
    }

    [[nodiscard]] Value operator[](size_t index) const { return fieldOf(arguments, index); }
    /// An argument for which null fails the job. `role` names it: "its limit".
    [[nodiscard]] Value required(size_t index, const char* role) const;
    [[nodiscard]] QString string(size_t index) const;
    /// For the classes that take untyped bytes, and convert whatever they get by themselves.
    [[nodiscard]] Value number(size_t index, Kind kind) const;
    /// The argument of the function's constructor, as DEFINE gives it. A null string if there is none.
    [[nodiscard]] QString setting(qsizetype index = 0) const { return m_settings.value(index); }

    [[nodiscard]] const QStringList& settings() const { return m_settings; }
    /// An argument that must be a bag.
    [[nodiscard]] const Bag& bag(size_t index) const;
    /// Its first row as a tuple, which lasts as long as the result does. Nothing if it is empty.
    [[nodiscard]] std::optional<Value> firstRowOf(size_t index) const;

    [[nodiscard]] Value result(const QString& text) const;
    [[nodiscard]] Value bagOf(const std::vector<Value>& tuples) const {
        return arena.bagOf(arena.copy(tuples));
    }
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

    struct Kept {
        std::string source;
        std::any made;
    };

    std::array<Kept, 2> m_kept;
    QStringList m_settings;
    /// Of each argument so far. `Null` takes any.
    std::vector<Kind> m_kinds;
};

} // namespace pigscope::functions
