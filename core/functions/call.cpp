#include "core/functions/call.h"

#include "core/base/wording.h"
#include "core/values/casts.h"
#include "core/values/parsing.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

namespace pigscope::functions {
namespace {

/// Where Pigscope does not know a type, Pig would have, and would have added a cast or picked another variant.
bool hasPigsTypes(const Callee& callee, const Schema& declared) {
    for (qsizetype at = 0; at < declared.size(); ++at) {
        const Field& argument = declared[at];
        const DataType wanted = callee.parameter(at);
        // Pig's cast of bytes to the bag that a function takes always fails.
        if (argument.type == DataType::ByteArray && wanted == DataType::Bag)
            continue;
        if (argument.type == DataType::Unknown ||
            (argument.fields.size() == 1 && argument.fields.first().type == DataType::Unknown) ||
            (callee.isChecked && callee.part == Part::Whole && wanted != DataType::Unknown &&
             wanted != argument.type))
            return false;
    }
    return true;
}

} // namespace

Call::Call(const Callee& called, QStringList constructorArguments, const Schema& types, Arena& memory,
           Host& task)
    : callee(called), arena(memory), host(task), isStrict(hasPigsTypes(called, types)),
      element(kindOf(called.element)), declared(types), m_settings(std::move(constructorArguments)) {}

Value Call::invoke(std::span<Value> given) {
    const bool isWhole = callee.part == Part::Whole;
    if (isWhole && std::ssize(given) < callee.leastArguments)
        return misfit(phrase("needs %1", counted(callee.leastArguments, "argument")));
    while (m_kinds.size() < given.size())
        m_kinds.push_back(isWhole ? kindOf(callee.parameter(std::ssize(m_kinds))) : Kind::Null);
    for (size_t at = 0; at < given.size(); ++at) {
        Value& argument = given[at];
        if (m_kinds[at] != Kind::Null && !argument.is(m_kinds[at]) && !argument.isNull()) [[unlikely]] {
            const DataType wanted = callee.parameter(static_cast<qsizetype>(at));
            if (isStrict)
                return misfit(phrase("needs a value of type %1, and got %2", wanted, described(argument)));
            argument = castValue(argument, {.type = wanted}, arena);
        }
        if (argument.isNull() && callee.function->nulls == Nulls::GiveNull)
            return {};
    }
    arguments = given;
    const Value value = callee.function->body(*this);
    ++earlierCalls;
    return value;
}

Value Call::required(size_t index, const char* role) const {
    const Value value = (*this)[index];
    if (value.isNull())
        fail(phrase("cannot take null as %1", role));
    return value;
}

QString Call::string(size_t index) const {
    return toQString(toCharArray((*this)[index], arena));
}

Value Call::number(size_t index, Kind kind) const {
    const Value value = (*this)[index];
    const Value converted = value.isText() ? parseJavaNumber(value.text(), kind) : toNumber(value, kind);
    if (converted.isNull() && !value.isNull())
        fail(phrase("needs a number, and got %1", described(value)));
    return converted;
}

const Bag& Call::bag(size_t index) const {
    const Value value = (*this)[index];
    if (!value.is(Kind::Bag))
        fail(phrase("needs a bag, and got %1", described(value)));
    return value.bag();
}

std::optional<Value> Call::firstRowOf(size_t index) const {
    BagReader rows(bag(index));
    Row first;
    return rows.next(first) ? std::optional(deepCopy(Value::tuple(first), arena)) : std::nullopt;
}

Value Call::result(const QString& text) const {
    return Value::charArray(arena.copy(bytesOf(text.toUtf8())));
}

Value Call::bagOfSingles(const std::vector<Value>& values) const {
    const std::span<Value> tuples = arena.array<Value>(values.size());
    for (size_t at = 0; at < values.size(); ++at)
        tuples[at] = arena.tuple({values[at]});
    return arena.bagOf(tuples);
}

QString Call::name() const {
    return callee.isShared ? "SUM, MIN or MAX" : callee.name();
}

void Call::fail(const QString& what) const {
    failJob(name() + ' ' + what);
}

Value Call::giveUp(const QString& what) const {
    host.warn(name() + ' ' + what);
    return {};
}

Value Call::misfit(const QString& what) const {
    if (callee.function->misfits != Misfits::GiveNull)
        fail(what);
    return giveUp(what);
}

} // namespace pigscope::functions
