#include "app/document/step_runner.h"

#include "core/inspect/sharing.h"

namespace pigscope {

Comparison StepRunner::step() const {
    const TracePosition& position = m_stepper.position();
    return m_stepper.comparison().move ? compareAt(m_stepper.trace(), position.atMove({}))
                                       : m_stepper.comparison();
}

void StepRunner::start(RunOptions options, const Delivery& deliver) {
    constexpr qint64 quickMicroseconds = 1'000'000;
    options.data = m_document.data();
    m_job.start(
        [plans = step(), options, whole = m_stepper.trace().opened,
         inspected = m_document.optionsOfPlan()](JobControl& control) mutable {
            options.cancel = &control.cancelled;
            options.progress = [&](const RunProgress& progress) { control.progress = progress.fraction; };
            return checkCredentialsGiven(whole, inspected).and_then([&] { return runStep(plans, options); });
        },
        [this, deliver](const Result<StepRun>& run) {
            m_isQuick = run ? run->after.counters.elapsedMicroseconds < quickMicroseconds : m_isQuick;
            deliver(run);
        });
}

} // namespace pigscope
