#include "core/advice/advise.h"

#include "core/advice/blind_spots.h"
#include "core/advice/ignoring.h"
#include "core/advice/trial.h"

#include <QThreadPool>

namespace pigscope::advice {
namespace {

/// Each statement once for each rule, though batches and macros repeat it, and only the rule that says it best.
QList<Suspicion> suspicionsOf(const Workload& workload) {
    QList<Suspicion> all;
    QSet<QString> seen;
    const auto keyOf = [](const QString& id, const SourceLocation& source) {
        return phrase("%1 %2:%3", id, source.line, source.column);
    };
    for (const Rule* rule : allRules()) {
        for (Suspicion& suspicion : rule->check(workload)) {
            suspicion.finding.rule = rule;
            const SourceLocation& source = suspicion.finding.source;
            if (source.line == 0 || !seen.contains(keyOf(rule->id, source)))
                all << suspicion;
            seen << keyOf(rule->id, source);
        }
    }
    all.removeIf([&](const Suspicion& suspicion) {
        const Finding& finding = suspicion.finding;
        return std::ranges::any_of(finding.rule->yieldsTo,
                                   [&](const QString& id) { return seen.contains(keyOf(id, finding.source)); });
    });
    return all;
}

Finding tried(const Suspicion& suspicion, const Workload& workload, Trial* trial) {
    Finding finding = suspicion.finding;
    QString whyNot;
    if (workload.script.isInMacro(finding.source) && !finding.remedy.isEmpty())
        whyNot = "The statement is in a macro, so a change there holds for all its calls.";
    else if (trial)
        finding.fix = trial->fixFor(suspicion, whyNot);
    if (!finding.fix)
        finding.remedy = (finding.remedy + ' ' + whyNot).trimmed();
    if (suspicion.needsFix && (trial ? !finding.fix : suspicion.proposals.isEmpty()))
        finding.severity = Severity::Note;
    return finding;
}

QList<Finding> allTried(const QList<Suspicion>& suspicions, const Workload& workload,
                        const AdviceOptions& options) {
    Trial trial(workload, options);
    QList<Finding> findings(suspicions.size());
    QThreadPool pool;
    // A run on data has all the cores by itself, and its memory.
    if (workload.measurement || options.threads > 0)
        pool.setMaxThreadCount(workload.measurement ? 1 : options.threads);
    for (Finding* place = findings.data(); const Suspicion& suspicion : suspicions) {
        pool.start([&, finding = place++] {
            const bool isWanted = options.triesFixes && !(options.cancel && *options.cancel);
            *finding = tried(suspicion, workload, isWanted ? &trial : nullptr);
        });
    }
    pool.waitForDone();
    return findings;
}

Result<Inspection> inspectOnOneEngine(const SourceText& source, InspectOptions options) {
    if (!options.engine && options.summary)
        options.engine = options.summary->dags.engine();
    else if (!options.engine && isScript(source))
        options.engine = Engine::MapReduce;
    return inspect(source, options);
}

/// A plain gain comes before a trade. What was measured is known to hurt, and what the plan shows only may.
auto rankOf(const Finding& finding) {
    return std::tuple(-static_cast<int>(finding.severity), finding.fix && finding.fix->isTrade(),
                      finding.basis == Basis::Script, allRules().indexOf(finding.rule), finding.source.line);
}

/// One input, measured and checked. No fix has been tried yet.
class Examination {
public:
    Examination(Inspection inspection, const AdviceOptions& options)
        : m_inspection(std::move(inspection)), m_options(options),
          m_measured(options.usesData ? measure(m_inspection, m_inspection.traces.first(), options)
                                      : std::nullopt),
          m_workload(m_inspection, m_inspection.traces.first(),
                     m_measured && *m_measured ? &**m_measured : nullptr,
                     m_measured && !*m_measured ? std::optional(m_measured->error()) : std::nullopt),
          m_ignoring(m_workload.script, m_inspection.source.name), m_suspicions(suspicionsOf(m_workload)),
          m_ignored(m_suspicions.removeIf([&](const Suspicion& each) {
              return m_ignoring.hides(each.finding.rule->id, each.finding.source);
          })) {
        std::ranges::stable_sort(m_suspicions, {}, [](const Suspicion& each) { return rankOf(each.finding); });
    }
    Q_DISABLE_COPY_MOVE(Examination)
    ~Examination() = default;

    [[nodiscard]] Result<Advice> advice() const {
        Advice advice{
            m_inspection, m_workload.engine(),  allTried(m_suspicions, m_workload, m_options), m_ignored,
            {},           m_ignoring.warnings()};
        if (m_options.cancel && *m_options.cancel)
            return failure({m_inspection.source.name}, "it was cancelled");
        std::ranges::stable_sort(advice.findings, {}, rankOf);
        if (const Measurement* measurement = m_workload.measurement) {
            advice.data = {measurement->options.data.folder, measurement->isSample};
            advice.warnings << measurement->run.warnings;
        }
        // An error among the findings says it better.
        if (const std::optional<Diagnostic>& error = m_workload.runError;
            error && advice.findings.value(0).severity != Severity::Error)
            advice.warnings << Diagnostic{error->location, "the data could not be measured: " + error->message};
        advice.warnings << blindSpotsOf(m_workload, m_options);
        return advice;
    }

    /// The worst finding whose fix leads to a script that has not been seen.
    [[nodiscard]] std::optional<Finding> firstToMend(const QSet<QString>& seen) const {
        Trial trial(m_workload, m_options);
        for (const Suspicion& suspicion : m_suspicions) {
            if (suspicion.finding.severity == Severity::Note || (m_options.cancel && *m_options.cancel))
                break;
            if (const Finding finding = tried(suspicion, m_workload, &trial);
                finding.canBeMended() && !seen.contains(finding.fix->script))
                return finding;
        }
        return std::nullopt;
    }

private:
    const Inspection m_inspection;
    const AdviceOptions& m_options;
    const std::optional<Result<Measurement>> m_measured;
    const Workload m_workload;
    const Ignoring m_ignoring;
    QList<Suspicion> m_suspicions;
    qsizetype m_ignored;
};

} // namespace

Result<Advice> advise(const SourceText& source, const AdviceOptions& options) {
    return inspectOnOneEngine(source, options.inspect).and_then([&](const Inspection& inspection) {
        return Examination(inspection, options).advice();
    });
}

Result<Repair> repair(const SourceText& script, const AdviceOptions& options) {
    QList<Finding> mended;
    QSet<QString> seen = {script.text};
    SourceText current = script;
    for (AdviceOptions next = options;;) {
        const Result<Inspection> inspection = inspectOnOneEngine(current, next.inspect);
        if (!inspection)
            return tl::make_unexpected(inspection.error());
        const Examination examination(*inspection, next);
        const std::optional<Finding> finding = examination.firstToMend(seen);
        if (!finding || !finding->fix)
            return examination.advice().map([&](const Advice& remaining) { return Repair{mended, remaining}; });
        mended << *finding;
        current.text = finding->fix->script;
        seen << current.text;
        // A log tells of the script as it ran.
        next.inspect.summary.reset();
        next.inspect.engine = inspection->traces.first().opened.engine();
    }
}

} // namespace pigscope::advice
