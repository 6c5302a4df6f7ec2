#include "core/example/step_examples.h"

namespace pigscope {

ExampleData exampleDataFor(const Comparison& step, const Trace& trace, const DataSource& data) {
    const ExampleOptions options{.data = data};
    return step.twoPlans ? makeExampleData(QList{step.before, step.after}, options)
                         : makeExampleData(trace, options);
}

Readiness readinessOf(const Comparison& step, const DataSource& data) {
    if (step.compiled)
        return readinessOf(step.compiled(), data);
    const Readiness before = readinessOf(step.before, data);
    return before.blockers.isEmpty() ? readinessOf(step.after, data) : before;
}

} // namespace pigscope
