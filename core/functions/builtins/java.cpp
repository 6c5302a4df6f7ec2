// Builtins that hand their work to other Java code, which Pigscope never runs.

#include "core/functions/function.h"

namespace pigscope::functions {

QList<Function> javaFunctions() {
    using enum DataType;
    constexpr int any = Function::anyNumber;
    return {
        {.name = "InvokeForInt", .result = Int, .mostSettings = any},
        {.name = "InvokeForLong", .result = Long, .mostSettings = any},
        {.name = "InvokeForFloat", .result = Float, .mostSettings = any},
        {.name = "InvokeForDouble", .result = Double, .mostSettings = any},
        {.name = "InvokeForString", .result = CharArray, .mostSettings = any},
        {.name = "InvokerGenerator", .mostSettings = any},
        {.name = "FunctionWrapperEvalFunc", .mostSettings = any},
        {.name = "HiveUDF", .mostSettings = any},
        {.name = "HiveUDTF", .result = Bag, .mostSettings = any},
        {.name = "HiveUDAF", .partClass = nestedPartClass, .mostSettings = any},
        {.name = "Bloom", .result = Boolean, .mostSettings = any},
        {.name = "BuildBloom", .result = ByteArray, .partClass = nestedPartClass, .mostSettings = any},
    };
}

} // namespace pigscope::functions
