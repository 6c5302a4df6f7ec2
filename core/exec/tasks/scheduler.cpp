#include "core/exec/tasks/scheduler.h"

#include "core/exec/tasks/assignment.h"
#include "core/values/run_error.h"

#include <QElapsedTimer>
#include <QThread>

#include <future>

namespace pigscope::exec {
namespace {

class Scheduler {
public:
    Scheduler(Dataflow& flow, RunResources& resources, TraceRecorder* trace, size_t phaseCount)
        : m_flow(flow), m_resources(resources), m_trace(trace), m_phaseCount(phaseCount) {
        const int threads = flow.options.threads > 0 ? flow.options.threads : QThread::idealThreadCount();
        m_threads = static_cast<size_t>(std::clamp(threads, 1, MemoryShares::maxTasks));
    }

    void runWave(const std::vector<const Phase*>& phases, const TallyReceiver& receive) {
        std::deque<Job> jobs;
        for (const Phase* phase : phases) {
            std::vector<Assignment> assignments = assignTasks(*phase, m_flow);
            const double share = 1.0 / static_cast<double>(m_phaseCount * assignments.size());
            if (phase->stage->fetched) {
                jobs.push_back({phase, 0, 1.0 / static_cast<double>(m_phaseCount), std::move(assignments)});
                continue;
            }
            for (int index = 0; Assignment & assignment : assignments)
                jobs.push_back({phase, index++, share, {std::move(assignment)}});
        }
        runAll(largestFirst(jobs));
        if (m_error)
            throw RunError{*m_error};
        for (const Job& job : jobs)
            receive(*job.phase, job.tally);
        for (const Phase* phase : phases) {
            if (phase->kind != Phase::Kind::Map || phase->stage->body.isEmpty())
                m_flow.stageEnded(*phase->stage);
        }
    }

private:
    struct Job {
        const Phase* phase = nullptr;
        int index = 0;
        /// Of the whole run.
        double share = 0;
        /// Only a fetch has several.
        std::vector<Assignment> assignments;
        Tally tally;
    };

    /// What a reducer will read. 0 for any other task.
    [[nodiscard]] qint64 bytesAwaiting(const Job& job) const {
        const auto* partition = std::get_if<Assignment::Partition>(&job.assignments.front().input);
        qint64 bytes = 0;
        for (const Spool* sorted : partition
                                       ? m_flow.shuffleInto(job.phase->stage->id)->runs.read(partition->index)
                                       : Assignment::Spools())
            bytes += sorted->bytes();
        return bytes;
    }

    /// The reducer of a hot key starts first, so that the others run beside it.
    std::vector<Job*> largestFirst(std::deque<Job>& jobs) const {
        std::multimap<qint64, Job*, std::greater<>> bySize;
        for (Job& job : jobs)
            bySize.emplace(bytesAwaiting(job), &job);
        std::vector<Job*> order;
        std::ranges::transform(bySize, std::back_inserter(order),
                               [](const auto& sized) { return sized.second; });
        return order;
    }

    /// On standard threads, because ThreadSanitizer cannot see the locks inside Qt's pool.
    void runAll(const std::vector<Job*>& jobs) {
        std::atomic<size_t> next = 0;
        std::vector<std::future<void>> workers;
        while (workers.size() < std::min(m_threads, jobs.size())) {
            workers.push_back(std::async([&] {
                for (size_t index = next++; index < jobs.size(); index = next++)
                    run(*jobs[index]);
            }));
        }
        for (std::future<void>& worker : workers)
            worker.get();
    }

    void run(Job& job) {
        const Result<void> outcome = guarded([&] {
            m_resources.checkRunning();
            QElapsedTimer timer;
            timer.start();
            Task task(m_flow, m_resources, m_trace, *job.phase, job.index);
            for (const Assignment& assignment : job.assignments)
                runAssignment(assignment, task);
            job.tally = task.finish();
            job.tally.stage.taskMicroseconds = timer.nsecsElapsed() / 1000;
        });
        const std::scoped_lock lock(m_lock);
        if (!outcome && !m_error) {
            m_error = outcome.error();
            m_resources.stop();
        }
        m_done += job.share;
        if (!m_error && m_flow.options.progress)
            m_flow.options.progress({std::min(m_done, 1.0), job.phase->stage->id});
    }

    Dataflow& m_flow;
    RunResources& m_resources;
    TraceRecorder* m_trace;
    size_t m_phaseCount;
    std::mutex m_lock;
    std::optional<Diagnostic> m_error;
    double m_done = 0;
    size_t m_threads = 1;
};

} // namespace

void runPhases(const std::vector<Phase>& phases, Dataflow& flow, RunResources& resources, TraceRecorder* trace,
               const TallyReceiver& receive) {
    std::map<int, std::vector<const Phase*>> waves;
    for (const Phase& phase : phases)
        waves[phase.wave].push_back(&phase);
    Scheduler scheduler(flow, resources, trace, phases.size());
    for (const auto& [number, wave] : waves)
        scheduler.runWave(wave, receive);
    resources.checkRunning();
}

} // namespace pigscope::exec
