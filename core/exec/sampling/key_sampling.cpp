#include "core/exec/sampling/key_sampling.h"

#include "core/base/wording.h"
#include "core/exec/prepare/preparation.h"
#include "core/exec/sampling/key_census.h"
#include "core/plan/file_links.h"
#include "core/plan/graph.h"
#include "core/plan/inputs.h"
#include "core/values/run_error.h"

#include <array>
#include <mutex>

namespace pigscope {
namespace exec {
namespace {

/// The keys that have been counted for the plans of one engine. A stage is known by its address, which all
/// copies of a plan share until a pass edits it; and no pass changes the rows that reach it.
class CountedKeys {
public:
    Result<KeyHistogram> of(const Plan& plan, const StageId& id, const RunOptions& options) {
        const std::scoped_lock lock(m_lock);
        const Stage* stage = plan.find(id);
        if (!stage || !packageOf(*stage))
            return failure({}, "no Package gets keys in " + id.text());
        if (!isKnown(stage)) {
            m_plans << plan;
            count(plan, id, options);
        }
        if (m_histograms.contains(stage))
            return m_histograms[stage];
        return tl::make_unexpected(m_failures[stage]);
    }

private:
    [[nodiscard]] bool isKnown(const Stage* stage) const {
        return m_histograms.contains(stage) || m_failures.contains(stage);
    }
    /// Each run looks twice as far ahead as the one before, and so all cost about as much as the last.
    void count(const Plan& plan, const StageId& id, const RunOptions& options) {
        // Nobody may ask about the others, so they are not worth a long wait.
        RowLimit limit{.rows = 2'000'000};
        RunOptions limited = options;
        limited.rowLimit = &limit;
        if (const QList<StageId> stages = withNextJoins(plan, id);
            stages.size() > 1 && tryToCount(plan, stages, limited)) {
            m_lookahead *= 2;
            return;
        }
        const Result<void> counted = tryToCount(plan, {id}, options);
        m_lookahead = counted ? 1 : 0;
        if (!counted)
            noteFailure(plan, id, counted.error(), options.data);
    }

    [[nodiscard]] QList<StageId> withNextJoins(const Plan& plan, const StageId& id) const {
        QList<StageId> stages = {id};
        for (const Stage* stage : inDependencyOrder(plan)) {
            const Operator* package = packageOf(*stage);
            if (stages.size() <= m_lookahead && stage->id != id && !isKnown(stage) && package &&
                package->isPackage(ops::Packager::Plain) && shuffleInputs(plan, *stage).size() > 1)
                stages << stage->id;
        }
        return stages;
    }

    Result<void> tryToCount(const Plan& plan, const QList<StageId>& stages, const RunOptions& options) {
        return guarded([&] {
            const QHash<StageId, KeyHistogram> histograms = takeKeyCensus(plan, stages, options);
            for (const StageId& id : stages)
                m_histograms[&plan.stage(id)] = histograms[id];
        });
    }

    /// What comes after the stage, or after a file that is missing, need not be tried.
    void noteFailure(const Plan& plan, const StageId& failed, const Diagnostic& why, const DataSource& data) {
        QHash<QString, Diagnostic> missing;
        for (const LoadResolution& load : resolveLoads(plan, data)) {
            if (!load.files && !isTemporaryPath(load.path))
                missing.insert(load.path, whyNotLoaded(load));
        }
        m_failures[&plan.stage(failed)] = why;
        for (const Stage* stage : inDependencyOrder(plan)) {
            QList<Diagnostic> causes;
            for (const StageId& earlier : plan.predecessors(stage->id)) {
                if (m_failures.contains(&plan.stage(earlier)))
                    causes << m_failures[&plan.stage(earlier)];
            }
            for (const Operator* load :
                 operatorsOfKind<ops::Load>(stage->map.isEmpty() ? stage->body : stage->map)) {
                if (const QString& path = load->as<ops::Load>()->path; missing.contains(path))
                    causes << missing[path];
            }
            if (!causes.isEmpty() && !isKnown(stage))
                m_failures[stage] = causes.first();
        }
    }

    std::mutex m_lock;
    /// They keep the known stages at their addresses.
    QList<Plan> m_plans;
    QHash<const Stage*, KeyHistogram> m_histograms;
    QHash<const Stage*, Diagnostic> m_failures;
    qsizetype m_lookahead = 0;
};

} // namespace
} // namespace exec

std::function<Result<KeyHistogram>(const Plan&, const StageId&)> keySamplerFor(RunOptions options,
                                                                               qint64 sampleBytes) {
    options.sampleBytes = sampleBytes;
    return [options, byEngine = std::make_shared<std::array<exec::CountedKeys, 2>>()](const Plan& plan,
                                                                                      const StageId& stage) {
        return byEngine->at(static_cast<size_t>(plan.engine())).of(plan, stage, options);
    };
}

} // namespace pigscope
