// Functions of a bag. A combiner calls them in three parts: Initial on each row, Intermediate on any number of
// partial results, and Final. A partial result is a tuple.

#include "core/base/wording.h"
#include "core/exec/functions/builtins.h"
#include "core/values/casts.h"
#include "core/values/codecs/key_codec.h"

namespace pigscope::exec {
namespace {

bool readsPartials(const Call& call) {
    return call.part == Part::Intermediate || call.part == Part::Final;
}

bool givesPartial(const Call& call) {
    return call.part == Part::Initial || call.part == Part::Intermediate;
}

Value asResult(Call& call, Value value) {
    return givesPartial(call) ? call.arena.tuple({value}) : value;
}

const Bag& bagArgument(Call& call, Value value) {
    static const Bag none;
    if (value.is(Kind::ByteArray))
        value = castValue(value, {.type = DataType::Bag}, call.arena);
    if (!value.isNull() && !value.is(Kind::Bag))
        abortAt(call.op, phrase("the function needs a bag, and got a value of type %1", nameOf(value.kind())));
    return value.isNull() ? none : value.bag();
}

template <typename Visit>
void forEachInput(Call& call, Visit visit) {
    call.reader.open(bagArgument(call, call[0]));
    for (Row row; call.reader.next(row);)
        visit(row);
}

/// Untyped bytes are read as the type that the class is named for, or else as doubles.
Value operandOf(Call& call, Row row) {
    const Value value = fieldOf(row, 0);
    if (!value.is(Kind::ByteArray))
        return value;
    if (call.namedKind == Kind::CharArray)
        return Value::charArray(value.text());
    const Value number = toNumber(value, call.namedKind == Kind::Null ? Kind::Double : call.namedKind);
    if (number.isNull())
        call.context.noteLost(call.op, value, "number");
    return number;
}

/// Whole numbers add up to a long and the others to a double. No number at all gives null.
class Total {
public:
    void add(Value term) {
        if (!term.isNumber())
            return;
        m_kind = std::max(m_kind, term.isWhole() ? Kind::Long : Kind::Double);
        if (term.isWhole())
            m_whole += static_cast<uint64_t>(term.whole());
        else
            m_real += term.real();
    }

    [[nodiscard]] Value value() const {
        const Value whole = Value::int64(static_cast<int64_t>(m_whole));
        return m_kind == Kind::Null   ? Value()
               : m_kind == Kind::Long ? whole
                                      : Value::float64(m_real + whole.real());
    }

private:
    Kind m_kind = Kind::Null;
    uint64_t m_whole = 0;
    double m_real = 0;
};

Value sum(Call& call) {
    Total total;
    forEachInput(call, [&](Row row) { total.add(operandOf(call, row)); });
    return asResult(call, total.value());
}

Value countPartials(Call& call) {
    int64_t count = 0;
    forEachInput(call, [&](Row row) { count += fieldOf(row, 0).whole(); });
    return asResult(call, Value::int64(count));
}

Value countAll(Call& call) {
    return readsPartials(call) ? countPartials(call)
                               : asResult(call, Value::int64(bagArgument(call, call[0]).count));
}

/// COUNT skips a row whose first field is null.
Value countKnown(Call& call) {
    if (readsPartials(call))
        return countPartials(call);
    int64_t count = 0;
    forEachInput(call, [&](Row row) { count += fieldOf(row, 0).isNull() ? 0 : 1; });
    return asResult(call, Value::int64(count));
}

Value average(Call& call) {
    Total total;
    int64_t count = 0;
    forEachInput(call, [&](Row row) {
        const Value term = operandOf(call, row);
        total.add(term);
        count += readsPartials(call) ? fieldOf(row, 1).whole() : term.isNumber() ? 1 : 0;
    });
    if (givesPartial(call))
        return call.arena.tuple({total.value(), Value::int64(count)});
    return count == 0 ? Value() : Value::float64(total.value().real() / static_cast<double>(count));
}

/// `Sign` is 1 for the greatest and -1 for the least.
template <int Sign>
Value extreme(Call& call) {
    Value best;
    std::string bestText;
    forEachInput(call, [&](Row row) {
        const Value value = operandOf(call, row);
        if (value.isNull() || value.kind() >= Kind::Map ||
            (!best.isNull() && compareValues(value, best) * Sign <= 0))
            return;
        // The row's own text goes away with the row.
        best = value.isText() ? Value::charArray(bestText = value.text()) : value;
    });
    return asResult(call, deepCopy(best, call.arena));
}

/// The Initial part that SUM, MIN and MAX share: the one row's value.
Value firstValue(Call& call) {
    call.reader.open(bagArgument(call, call[0]));
    Row row;
    return call.arena.tuple({call.reader.next(row) ? fieldOf(row, 0) : Value()});
}

Value distinctRows(Call& call) {
    if (call.part == Part::Initial)
        return call.arena.tuple({call[0]});
    const auto add = [&](Row row) { call.bag.addToSort(Value::tuple(row), {}, row); };
    forEachInput(call, [&](Row row) {
        readsPartials(call) ? forEachRow(bagArgument(call, fieldOf(row, 0)), add) : add(row);
    });
    return asResult(call, call.bag.finishSorted(BagBuilder::Ties::Drop));
}

/// TOP(n, column, bag). A partial result has the same three fields.
Value topRows(Call& call) {
    const Directions directions(QList{call.setting().compare("ASC", Qt::CaseInsensitive) == 0});
    Value count;
    Value column;
    const auto add = [&](Row arguments) {
        count = toNumber(fieldOf(arguments, 0), Kind::Int);
        column = toNumber(fieldOf(arguments, 1), Kind::Int);
        forEachRow(bagArgument(call, fieldOf(arguments, 2)), [&](Row row) {
            // The row itself breaks ties, so that the result does not depend on the combiner.
            const std::array key = {fieldOf(row, static_cast<size_t>(column.whole())), Value::tuple(row)};
            call.bag.addToSort(Value::tuple(key), directions, row);
        });
    };
    readsPartials(call) ? forEachInput(call, add) : add(call.arguments);
    const Value rows = call.bag.finishSorted(BagBuilder::Ties::Keep, count.whole());
    return givesPartial(call) ? call.arena.tuple({count, column, rows}) : rows;
}

} // namespace

std::vector<Builtin> aggregateFunctions() {
    return {
        {"COUNT", countKnown},
        {"COUNT_STAR", countAll},
        {"SUM", sum},
        {"AVG", average},
        {"MIN", extreme<-1>},
        {"MAX", extreme<1>},
        {"AlgebraicMathBase", firstValue},
        {"Distinct", distinctRows},
        {"TOP", topRows, 3, 3},
    };
}

} // namespace pigscope::exec
