#include "core/passes/pig_failures.h"

#include "core/base/wording.h"

namespace pigscope {
namespace {

QList<Diagnostic> failuresOfTezCompiler(const Plan& plan) {
    QList<Diagnostic> failures;
    for (const Stage* stage : plan.stages()) {
        for (const Edge& edge : plan.edgesFrom(stage->id)) {
            if (const Stage& loader = plan.stage(edge.to);
                edge.kind == EdgeKind::File && loader.dag == stage->dag) {
                failures << failureInPig(
                    Engine::Tez, loader.source,
                    "this LOAD must wait for a STORE, but other edges join the two, so Pig cannot cut "
                    "the DAG between them",
                    "Put “exec;” after that STORE");
            }
        }
    }
    return failures;
}

} // namespace

Diagnostic failureInPig(Engine engine, const SourceLocation& statement, const QString& cause,
                        const QString& wayRound) {
    return {statement, phrase("on %1, Pig itself will fail here: %2. %3.", engine, cause, wayRound)};
}

QList<Diagnostic> pigFailures(const Trace& trace) {
    if (trace.opened.context().optimizedByPig)
        return {};
    QList<Diagnostic> met =
        trace.opened.engine() == Engine::Tez ? failuresOfTezCompiler(trace.opened) : QList<Diagnostic>();
    for (const PassRun& run : trace.runs) {
        for (const Step& step : run.steps) {
            if (step.decision.pigFailure)
                met << *step.decision.pigFailure;
        }
    }
    QList<Diagnostic> failures;
    for (const Diagnostic& failure : std::as_const(met)) {
        if (!failures.contains(failure))
            failures << failure;
    }
    return failures;
}

} // namespace pigscope
