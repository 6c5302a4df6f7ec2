// The functions that Pig's compiler puts into plans for CROSS, ORDER BY, skewed joins and ASSERT.

#include "core/base/wording.h"
#include "core/exec/functions/builtins.h"
#include "core/values/value_text.h"

namespace pigscope::exec {
namespace {

/// GFCross(inputs, own): the cells of a grid that a row goes to. It takes one place along its own axis and
/// every place along the others, so each combination of rows meets in exactly one cell.
Value crossCells(Call& call) {
    const auto axes = static_cast<size_t>(std::clamp<int64_t>(call.whole(0), 1, InputByte::maxInputs));
    const auto own = static_cast<size_t>(call.whole(1));
    // Only so many axes are halved, as each doubles the copies of a row.
    const size_t halved = std::min<size_t>(axes, 3);
    std::vector<Value> cells;
    for (size_t cell = 0; cell < size_t{1} << halved; ++cell) {
        if (own < halved && (cell >> own & 1) != static_cast<size_t>(call.earlierCalls % 2))
            continue;
        const std::span<Value> places = call.arena.array<Value>(axes);
        for (size_t axis = 0; axis < axes; ++axis)
            places[axis] = Value::int32(axis < halved ? static_cast<int32_t>(cell >> axis & 1) : 0);
        cells.push_back(Value::tuple(places));
    }
    return call.arena.bagOf(call.arena.copy(cells));
}

/// The size of a sampled row, and how many sampled rows it stands for.
Value sizeAndCount(Call& call) {
    Buffer encoded;
    encodeRow(call.arguments, encoded);
    return call.arena.tuple({Value::int64(std::ssize(encoded.view())), Value::int64(1)});
}

/// Hands the sampled keys on. The partitioner picks from them, as it knows the directions and the reducers.
Value sampledKeys(Call& call) {
    return call.arena.tuple({call[1]});
}

Value assertTrue(Call& call) {
    if (!call[0].isTrue())
        abortAt(call.op, "an ASSERT does not hold" +
                             (call[1].isNull() ? QString() : ": " + oneLine(call.string(1), 200)));
    return call[0];
}

} // namespace

std::vector<Builtin> plannerFunctions() {
    constexpr auto any = Builtin::anyNumber;
    constexpr auto takesNulls = Builtin::Nulls::AreArguments;
    return {
        {"IdentityColumn", [](Call& call) { return call[0]; }},
        {"GFCross", crossCells, 2, 2},
        {"GetMemNumRows", sizeAndCount, 0, any, takesNulls},
        {"FindQuantiles", sampledKeys, 0, any},
        {"FindQuantilesTez", sampledKeys, 0, any},
        {"PartitionSkewedKeys", sampledKeys, 0, any},
        {"PartitionSkewedKeysTez", sampledKeys, 0, any},
        // A join that asks this never has a key spread over several reducers.
        {"IsFirstReduceOfKey", [](Call&) { return Value::boolean(true); }, 0, any, takesNulls},
        {"IsFirstReduceOfKeyTez", [](Call&) { return Value::boolean(true); }, 0, any, takesNulls},
        {"Assert", assertTrue, 1, 2, takesNulls},
    };
}

} // namespace pigscope::exec
