// The example that docs/library.md gave in release 0.1. Programs like it must go on building, so it never changes.
#include <core/passes/driver.h>
#include <core/passes/pipeline.h>
#include <core/plan/builder.h>

int main() {
    using namespace pigscope;
    build::PlanBuilder tez(Engine::Tez);
    tez.vertex("web", build::load("web.tsv").sendTo("both"));
    tez.vertex("mobile", build::load("mobile.tsv").sendTo("both"));
    tez.vertex("both", build::unionOf({"web", "mobile"}).limit(5).store("out"));
    const PassRun run = runPass(unionElimination(), tez.build().value()).value();
    for (const Step& step : run.steps)
        printf("%s\n", qUtf8Printable(step.decision.headline + ". " + step.decision.findingsByUrgency().first().reason));
}
