#include "core/advice/trial.h"

#include "core/advice/figures.h"
#include "core/advice/same_columns.h"
#include "core/example/example_data.h"
#include "core/exec/run_comparison.h"
#include "core/passes/logical/logical_trace.h"
#include "core/passes/pig_defects.h"
#include "core/plan/planner_calls.h"

#include <QDir>

namespace pigscope::advice {
namespace {

bool keepsComments(const ScriptText& old, const QString& edited) {
    return std::ranges::all_of(
        old.comments(), [&](const latin::Lexeme& comment) { return edited.contains(comment.text.trimmed()); });
}

qsizetype namesakesOf(const Finding& finding, const Workload& workload) {
    return std::ranges::count(finding.rule->check(workload), finding.alias,
                              [](const Suspicion& each) { return each.finding.alias; });
}

/// The names of the outputs that a statement's rows go into. None where the line has no statement.
QSet<QString> outputsAfter(const Workload& workload, const SourceLocation& statement) {
    QSet<latin::RelationId> reached;
    QSet<QString> names;
    for (const latin::RelationId id : workload.inOrder()) {
        const latin::Relation& relation = workload.written[id];
        const auto isReached = [&](latin::RelationId need) { return reached.contains(need); };
        if (relation.op.source != statement &&
            std::ranges::none_of(workload.written.needsOf(relation), isReached))
            continue;
        reached << id;
        if (const auto* store = relation.op.as<ops::Store>(); store && !relation.holdsScalar)
            names << (store->shown ? relation.op.alias : store->path);
    }
    return names;
}

/// What the stage of the finding's statement counted, if it has one of its own.
std::optional<Work> workAt(const Finding& finding, const Plan& plan, const Counters& counters) {
    for (const Stage* stage : plan.stages()) {
        const Operator* package = packageOf(*stage);
        // A skewed join's Package has no alias, nor has that of the stage which samples for it.
        const bool isSkewed = package && package->alias.isEmpty() &&
                              package->source.line == finding.source.line &&
                              std::ranges::none_of(operatorsOf(*stage), summarizesSample);
        if (package && (package->alias == finding.alias || isSkewed))
            return counters.stages.value(stage->id);
    }
    return std::nullopt;
}

const Metric& metricOf(const Proposal& proposal) {
    return *std::ranges::find(allMetrics(), proposal.improves, &Metric::value);
}

QString costText(const Proposal& proposal, const Fix::Effect& effect) {
    const Metric& metric = metricOf(proposal);
    return phrase("It has a cost, so it is left to you: %1 go from %2 to %3 here.",
                  QString(metric.title).toLower(), quantityText(effect.from, metric.unit),
                  quantityText(effect.to, metric.unit));
}

Fix::Effect effectOf(const Finding& finding, const Proposal& proposal, const Workload& before,
                     const Workload& after) {
    const Counters& old = before.measurement->run.counters;
    const Counters& edited = after.measurement->run.counters;
    Fix::Effect effect{old.total, edited.total};
    if (!proposal.improves)
        return effect;
    const Metric& metric = metricOf(proposal);
    // The highest peak of the run may be another statement's.
    const std::optional<Work> ownBefore = workAt(finding, before.plan(), old);
    const std::optional<Work> ownAfter = workAt(finding, after.plan(), edited);
    const bool isOwn = metric.isPeak && ownBefore && ownAfter;
    effect.from = (isOwn ? *ownBefore : old.total).*metric.value;
    effect.to = (isOwn ? *ownAfter : edited.total).*metric.value;
    if (effect.to < effect.from)
        effect.metric = &metric;
    return effect;
}

/// A CROSS of many inputs makes millions of rows out of a handful.
Result<RunResult> runOnFewRows(const Plan& plan, RunOptions options) {
    RowLimit limit{50'000};
    options.rowLimit = &limit;
    return runPlan(plan, options);
}

QString folderText(const QString& folder) {
    const QString clean = QDir::cleanPath(folder);
    return clean == "."                                            ? "the files here"
           : QDir::isAbsolutePath(clean) || clean.startsWith("..") ? clean
                                                                   : "./" + clean;
}

QString sameRowsText(qint64 rows, const Measurement& on) {
    return phrase(
        "Same %1 on %2%3%4.", rowsText(rows), QString(on.isSample ? "a sample of " : ""),
        folderText(on.options.data.folder),
        QString(on.run.counters.isMadeUp ? ", with made-up rows and functions for what is missing" : ""));
}

/// The quick way to make rows comes first. The second runs the plan until every store has some.
const std::array<ExampleOptions, 2> exampleRecipes = {
    {{.seed = 1, .size = 6, .awkwardness = 0.25, .triesRows = false},
     {.seed = 2, .size = 6, .awkwardness = 0.15}}};

} // namespace

std::optional<Inspection> inspectEdit(const Workload& workload, Proposal& proposal, InspectOptions options) {
    QList<Replacement>& edits = proposal.edits;
    std::ranges::stable_sort(edits, {},
                             [](const Replacement& edit) { return std::pair(edit.start, edit.length); });
    const auto overlap = [](const Replacement& one, const Replacement& next) {
        return one.start + one.length > next.start;
    };
    if (edits.isEmpty() || std::ranges::adjacent_find(edits, overlap) != edits.end())
        return std::nullopt;
    SourceText source = workload.inspection.source;
    source.text = withReplacements(source.text, edits);
    options.engine = workload.engine();
    options.summary.reset();
    const Result<Inspection> edited = inspect(source, options);
    if (!edited || !edited->isScript || !keepsComments(workload.script, source.text))
        return std::nullopt;
    const Trace& trace = edited->traces.first();
    const latin::LogicalPlan& written = trace.logical->written;
    const bool stands = (proposal.mendsFailure || storeSameColumns(workload.written, written)) &&
                        (!proposal.movesColumns || readSameColumns(workload.written, written)) &&
                        pigDefects(trace).size() <= pigDefects(workload.trace).size();
    return stands ? std::optional(*edited) : std::nullopt;
}

Trial::Trial(const Workload& workload, const AdviceOptions& options)
    : m_workload(workload), m_options(options) {}

std::optional<Fix> Trial::fixFor(const Suspicion& suspicion, QString& whyNot) {
    for (const Proposal& proposal : suspicion.proposals) {
        if (std::optional<Fix> fix = attempt(suspicion.finding, proposal, whyNot))
            return fix;
    }
    return std::nullopt;
}

std::optional<Fix> Trial::attempt(const Finding& finding, Proposal proposal, QString& whyNot) {
    const std::optional<Inspection> edited = inspectEdit(m_workload, proposal, m_options.inspect);
    if (!edited)
        return std::nullopt;
    const Trace& trace = edited->traces.first();
    const Measurement* before = proposal.mendsFailure ? nullptr : m_workload.measurement;
    const std::optional<Result<Measurement>> after =
        before ? std::optional(measureAgain(trace, *before)) : std::nullopt;
    const Workload fixed(*edited, trace, after && *after ? &**after : nullptr);
    if (namesakesOf(finding, fixed) >= namesakesOf(finding, m_workload))
        return std::nullopt;

    const Verdict onData =
        after ? compare(finding, before->run, after->map([](const Measurement& each) { return each.run; }))
              : Verdict();
    const Verdict onExamples =
        proposal.mendsFailure ? runAlone(proposal) : compareOnExamples(finding, trace.result());
    for (const Verdict& verdict : {onData, onExamples}) {
        if (verdict.kind == Verdict::Kind::Differs) {
            whyNot = verdict.why;
            return std::nullopt;
        }
    }
    Fix fix{proposal.summary, proposal.caution, proposal.edits, edited->source.text};
    const bool isReal = before && (!before->run.counters.isMadeUp || finding.basis == Basis::Data);
    if (proposal.needsConsent) {
        fix.verdict = "It may not be right for all data, so it is left to you.";
    } else if (isReal && onData.kind == Verdict::Kind::Same) {
        fix.verified = Verified::Data;
        fix.verdict = sameRowsText(onData.rows, *before);
        fix.effect = effectOf(finding, proposal, m_workload, fixed);
        if (fix.isTrade())
            fix.caution = (costText(proposal, *fix.effect) + ' ' + fix.caution).trimmed();
    } else if (onExamples.kind == Verdict::Kind::Same) {
        fix.verified = Verified::Example;
        fix.verdict =
            proposal.mendsFailure ? "The new script runs on made-up rows." : "Same rows on made-up data.";
    } else {
        fix.verdict = "It compiles, but the rows were not compared. " + onExamples.why;
    }
    return fix;
}

Trial::Verdict Trial::compare(const Finding& finding, const RunResult& old,
                              const Result<RunResult>& edited) const {
    const Result<RunComparison> comparison = edited.and_then(
        [&](const RunResult& run) { return compareRuns(old, run, {.cancel = m_options.cancel}, 1); });
    if (!comparison)
        return {Verdict::Kind::Differs, 0,
                "Pigscope tried that, and the run failed: " + comparison.error().message + '.'};
    if (!comparison->same()) {
        const QString chance = old.chanceElements.value(0);
        return {Verdict::Kind::Differs, 0,
                "Pigscope tried that and got other rows" +
                    (chance.isEmpty() ? "." : phrase(", which may be by chance: %1.", chance))};
    }
    const QSet<QString> outputs = outputsAfter(m_workload, finding.source);
    Verdict verdict{.why = "No made-up row got from this statement to a STORE."};
    for (const RunOutput& output : old.outputs) {
        verdict.rows += output.rowCount;
        if (output.rowCount > 0 && (outputs.isEmpty() || outputs.contains(output.name)))
            verdict.kind = Verdict::Kind::Same;
    }
    return verdict;
}

RunOptions Trial::exampleRun() const {
    return {.maxTextRows = 0, .threads = 1, .cancel = m_options.cancel};
}

Trial::Verdict Trial::compareOnExamples(const Finding& finding, const Plan& edited) {
    Verdict verdict;
    for (size_t index = 0; index < m_examples.size() && verdict.kind == Verdict::Kind::Nothing; ++index) {
        Example& example = m_examples.at(index);
        std::call_once(example.isMade, [&] {
            example.options =
                makeExampleData(m_workload.trace, exampleRecipes.at(index)).servedTo(exampleRun());
            example.old = runOnFewRows(m_workload.plan(), example.options);
        });
        const auto& [isMade, options, old] = example;
        verdict = old ? compare(finding, *old, runOnFewRows(edited, options))
                      : Verdict{.why = "The script cannot be run here: " + old.error().message + '.'};
    }
    return verdict;
}

Trial::Verdict Trial::runAlone(Proposal proposal) const {
    proposal.edits = proposal.allMends;
    const std::optional<Inspection> mended = inspectEdit(m_workload, proposal, m_options.inspect);
    if (!mended)
        return {};
    const Trace& edited = mended->traces.first();
    const Result<RunResult> run =
        runOnFewRows(edited.result(), makeExampleData(edited, exampleRecipes.front()).servedTo(exampleRun()));
    return run ? Verdict{Verdict::Kind::Same}
               : Verdict{.why = "The script cannot be run here: " + run.error().message + '.'};
}

} // namespace pigscope::advice
