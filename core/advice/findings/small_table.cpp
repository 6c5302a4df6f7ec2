#include "core/advice/edits/join_edits.h"
#include "core/advice/figures.h"
#include "core/advice/measurement.h"

namespace pigscope::advice {
namespace {

QList<Suspicion> findSmallTables(const Workload& workload) {
    QList<Suspicion> found;
    for (const Site& site : workload.sites) {
        const std::optional<InputSizes> sizes =
            site.kind == Site::Kind::ShuffleJoin && site.relation ? inputSizes(workload, site) : std::nullopt;
        const qsizetype large = sizes ? sizes->largest() : 0;
        if (!sizes || sizes->rows() < leastTellingRows || !canReplicateAllBut(*site.relation, large))
            continue;
        QStringList tables;
        QStringList figures;
        for (qsizetype input = 0; input < site.inputs.size(); ++input) {
            const InputSize& size = sizes->inputs[input];
            if (size.fitsInMemory() && static_cast<double>(size.rows) * size.slack * 20 <
                                           static_cast<double>(sizes->inputs[large].rows)) {
                tables << site.inputs[input];
                figures << sizeText(site.inputs[input], size, sizes->isEstimate);
            }
        }
        if (tables.size() + 1 < site.inputs.size())
            continue;
        Finding finding = site.finding(Severity::Note, sizes->basis);
        finding.title =
            phrase(tables.size() == 1 ? "%1 is small enough to replicate" : "%1 are small enough to replicate",
                   listed(tables));
        finding.reason = phrase("%1, and %2 has %3. A replicated join gives each task a copy of the small "
                                "side, and shuffles nothing.",
                                figures.join(", "), site.inputs[large],
                                rowsText(sizes->inputs[large].rows, sizes->isEstimate)) +
                         sampleRemark(sizes->isEstimate);
        finding.remedy = phrase("Join USING 'replicated', with %1 first.", site.inputs[large]);
        found << Suspicion{finding, replicatedProposals(workload, *site.relation, large)};
    }
    return found;
}

} // namespace

const Rule& smallTable() {
    static const Rule rule{"small-table",   "A join could replicate its small side",
                           Severity::Note,  R"(
A plain join sorts all its inputs and sends them over the network. Here all but one have under a twentieth of the rows of the largest,
and take under 100 MB, so each task could hold them in memory and nothing need be shuffled. The finding needs data or a log.

A replicated join streams its first input. It can be inner, or `LEFT OUTER`. It fails once a table outgrows a task's memory, which is why
this is a note, whose fix is applied only if you choose it.

```diff
- j = JOIN users BY uid, clicks BY uid;
+ j = JOIN clicks BY uid, users BY uid USING 'replicated';
```
)",
                           findSmallTables, {"spilled"}};
    return rule;
}

} // namespace pigscope::advice
