// Builtins that hand their work to other Java code, which Pigscope never runs.

#include "core/functions/function.h"

namespace pigscope::functions {

QList<Function> javaFunctions() {
    using enum DataType;
    QList<Function> functions = {
        {"InvokeForInt", Int},
        {"InvokeForLong", Long},
        {"InvokeForFloat", Float},
        {"InvokeForDouble", Double},
        {"InvokeForString", CharArray},
        {"InvokerGenerator"},
        {"FunctionWrapperEvalFunc"},
        {"HiveUDF"},
        {"HiveUDTF", Bag},
        {.name = "HiveUDAF", .partClass = nestedPartClass},
        {"Bloom", Boolean},
        {.name = "BuildBloom", .result = ByteArray, .partClass = nestedPartClass},
    };
    for (Function& function : functions) {
        function.mayRunWhilePlanning = false;
        function.mostSettings = Function::anyNumber;
    }
    return functions;
}

} // namespace pigscope::functions
