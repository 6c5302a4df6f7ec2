#include "core/advice/edits/join_edits.h"
#include "core/advice/figures.h"
#include "core/advice/logged/logged_stage.h"
#include "core/base/credentials.h"
#include "core/base/wording.h"

namespace pigscope::advice {
namespace {

const QString whyBagsSpill =
    "The rows of one key did not fit in a task's memory, so Pig wrote them out and read them back.";
const QString remedyOfSpilledGroup = "Use only algebraic functions, such as COUNT and SUM, so that a combiner "
                                     "shrinks the bags. Or drop the columns and "
                                     "the null keys that are not needed before the GROUP.";

QString spillText(const Spills& spills) {
    if (spills.records > 0)
        return phrase("spilled %1 to disk", rowsText(spills.records.value_or(0)));
    return spills.bags > 0
               ? phrase("spilled %1 to disk", counted(spills.bags.value_or(0), "bag"))
               : phrase("ran short of memory, and spilled bags %1", counted(spills.forced.value_or(0), "time"));
}

bool shufflesData(const LoggedStage& stage) {
    using enum Feature;
    if (stage.kind == logs::LoggedKind::Vertex)
        return logs::hasAnyOf(stage.run, {HashJoin, SkewedJoin, GroupBy, Cogroup, Cross, OrderBy}) ||
               !stage.shuffles.isEmpty();
    return stage.kind == logs::LoggedKind::Job && stage.run.reduces != 0 &&
           !logs::hasAnyOf(stage.run, {MapOnly, Sampler, Indexer});
}

bool holdsWholeBags(const Site* site) {
    return site->holdings.contains(Holding::Whole) || site->holdings.contains(Holding::Unknown);
}

/// The stages of a batch that receive a shuffle of the data itself. With a plan, those that hold whole bags, if
/// any do.
QList<LoggedStage> suspectsAmong(QList<LoggedStage> stages) {
    stages.removeIf(std::not_fn(shufflesData));
    QList<LoggedStage> holders = stages;
    holders.removeIf([](const LoggedStage& stage) {
        return stage.planned && std::ranges::none_of(stage.shuffles, holdsWholeBags);
    });
    return holders.isEmpty() ? stages : holders;
}

/// For a join of two files that is the batch's only work.
QString replicationAdviceOf(const RunBatch& batch, const LoggedStage& stage) {
    if (batch.inputs.size() != 2 || !stage.run.inputRecords)
        return {};
    const auto [small, large] =
        std::ranges::minmax(batch.inputs, {}, [](const RunFile& file) { return file.volume.records; });
    const InputSize table{small.volume.records.value_or(0), small.volume.bytes};
    if (!table.fitsInMemory() || table.rows >= large.volume.records.value_or(0) / 20)
        return {};
    return phrase("%1 has only %2, against %3: name it last, and join USING 'replicated'.",
                  oneLine(withoutCredentials(small.path), 120), rowsText(table.rows),
                  rowsText(large.volume.records.value_or(0)));
}

QString remedyBySpilledFeatures(const RunBatch& batch, const LoggedStage& stage) {
    if (logs::hasAnyOf(stage.run, {Feature::HashJoin})) {
        const QString replication = replicationAdviceOf(batch, stage);
        return !replication.isEmpty() ? replication
                                      : "Join USING 'replicated' if one input is small, and else USING "
                                        "'skewed', with the input that "
                                        "has the most rows for one key first.";
    }
    if (logs::hasAnyOf(stage.run, {Feature::Combiner}))
        return "It has a combiner, and still a bag outgrew its share of the heap. Drop the columns that are "
               "not needed "
               "before the GROUP, or SET pig.exec.mapPartAgg true.";
    return logs::hasAnyOf(stage.run, {Feature::GroupBy, Feature::Cogroup}) ? remedyOfSpilledGroup : QString();
}

Suspicion spillAt(const Workload& workload, const Site& site, const Spills& spills, const QString& remedy,
                  Causes& causes) {
    Suspicion spill{site.finding(Severity::Warning, Basis::Log)};
    spill.finding.reason = whyBagsSpill;
    spill.finding.remedy = remedy.isEmpty() && site.kind == Site::Kind::Group ? remedyOfSpilledGroup : remedy;
    const std::optional<InputSizes> sizes =
        site.kind == Site::Kind::ShuffleJoin ? loggedInputSizes(workload, site) : std::nullopt;
    if (const std::optional<Suspicion> cause = causes.at(site)) {
        spill = {cause->finding, cause->proposals};
        spill.finding.severity = Severity::Warning;
        spill.finding.basis = Basis::Log;
        spill.finding.reason = phrase("%1 %2. %3", whyBagsSpill, cause->finding.title, cause->finding.reason);
    } else if (sizes && site.relation &&
               spills.records > sizes->rows() - sizes->inputs[sizes->largest()].rows) {
        const QString& largest = site.inputs[sizes->largest()];
        spill.finding.reason += phrase(" Only %1 has so many rows.", largest);
        spill.proposals = skewedProposals(workload, *site.relation, sizes->largest());
    }
    spill.finding.title = site.name() + ' ' + spillText(spills);
    return spill;
}

Suspicion spillIn(const Workload& workload, const RunBatch& batch, const LoggedStage& stage,
                  const Spills& spills, Causes& causes) {
    QList<const Site*> sites = stage.shuffles;
    if (sites.size() > 1)
        sites.removeIf(std::not_fn(holdsWholeBags));
    const QString remedy = remedyBySpilledFeatures(batch, stage);
    if (sites.size() == 1)
        return spillAt(workload, *sites.first(), spills, remedy, causes);
    Finding finding = findingAt(workload, stage, Severity::Warning);
    finding.title = stage.name() + ' ' + spillText(spills);
    finding.reason = whyBagsSpill + stage.aliasesSentence();
    finding.remedy = remedy;
    return {finding};
}

/// The stage alone holds whole bags, but the batch's other shuffles may have a share in its count.
Suspicion spillLikelyIn(const Workload& workload, const RunBatch& batch, const LoggedStage& stage,
                        Causes& causes) {
    Suspicion spill = spillIn(workload, batch, stage, batch.spills, causes);
    Finding& finding = spill.finding;
    finding.title = phrase("The run %1, most likely in %2", spillText(batch.spills),
                           stage.shuffles.size() == 1 ? stage.shuffles.first()->alias : stage.id.text());
    finding.reason +=
        " Pig counts spills for a whole batch. Only this stage holds whole bags, though the partial "
        "results of a combiner can spill too.";
    return spill;
}

Suspicion spillSomewhereIn(const Workload& workload, const RunBatch& batch,
                           const QList<LoggedStage>& suspects) {
    const bool hasPlace = workload.inspection.isScript && !suspects.isEmpty();
    Finding finding = hasPlace ? findingAt(workload, suspects.first(), Severity::Warning)
                               : findingAt(workload, batch, Severity::Warning);
    // It is about no one statement, so no finding at that statement yields to it.
    finding.source.column = 0;
    finding.title = "The run " + spillText(batch.spills);
    QStringList places;
    for (const LoggedStage& stage : suspects)
        places << (stage.shuffles.size() == 1
                       ? phrase("%1 (line %2)", stage.shuffles.first()->alias,
                                stage.shuffles.first()->source.line)
                       : phrase("%1 (%2)", stage.id,
                                oneLine((stage.run.features + stage.run.aliases).join(", "))));
    finding.reason = whyBagsSpill + " Pig counts spills for a whole batch, so the log does not say where." +
                     (places.isEmpty() ? QString() : phrase(" It may be in %1.", listed(places, "or")));
    finding.remedy = "The counter PROACTIVE_SPILL_COUNT_RECS of each job or vertex, in Hadoop's history "
                     "server, tells which.";
    return {finding};
}

QList<Suspicion> findSpills(const Workload& workload) {
    const QList<RunBatch> batches =
        workload.inspection.run ? workload.inspection.run->summary.batches : QList<RunBatch>();
    const QList<LoggedStage> all = loggedStagesOf(workload);
    Causes causes(workload, {"held-input", "no-combiner", "whole-bag", "hot-key", "small-table"});
    QList<Suspicion> found;
    for (int index = 0; index < batches.size(); ++index) {
        const RunBatch& batch = batches[index];
        if (!batch.spills.any())
            continue;
        QList<LoggedStage> stages = all;
        stages.removeIf([&](const LoggedStage& stage) { return stage.batch != index; });
        const qsizetype before = found.size();
        for (const LoggedStage& stage : std::as_const(stages)) {
            if (stage.run.spills.any())
                found << spillIn(workload, batch, stage, stage.run.spills, causes);
        }
        if (found.size() > before)
            continue;
        const QList<LoggedStage> suspects = suspectsAmong(stages);
        if (suspects.size() != 1)
            found << spillSomewhereIn(workload, batch, suspects);
        else if (std::ranges::count_if(stages, shufflesData) > 1)
            found << spillLikelyIn(workload, batch, suspects.first(), causes);
        else
            found << spillIn(workload, batch, suspects.first(), batch.spills, causes);
    }
    return found;
}

} // namespace

const Rule& spilled() {
    static const Rule rule{"spilled", "Bags spilled to disk", Severity::Warning, R"(
The log's counters show that bags outgrew a task's memory and went to disk. That is slow, and it is the step before
running out of heap. On Tez, Pig's summary always says that nothing spilled, so the finding goes by Tez's own counters above it.

Pig counts spills for a whole batch. The finding names a statement if the tasks' own counters are in the log, and the
likeliest one if only one stage of the batch holds whole bags. It then has the fix of that join or group, and takes the place of `held-input`,
`no-combiner`, `whole-bag`, `hot-key` or `small-table` there.

```diff
- sizes = FOREACH people GENERATE group, SIZE(visits);
+ sizes = FOREACH people GENERATE group, COUNT_STAR(visits);
```
)",
                           findSpills};
    return rule;
}

} // namespace pigscope::advice
