#include "core/reports/verdict_text.h"

#include "core/base/wording.h"
#include "core/facts/hidden_parts.h"

namespace pigscope {

QString outcomeText(const Decision& decision) {
    switch (decision.outcome) {
    case Outcome::Applied:
        return decision.reconstructed ? "applied by Pig" : decision.wouldApply() ? "would apply" : "applied";
    case Outcome::Blocked:
        return decision.candidate ? "blocked" : decision.pass->info().isLogical ? "stays" : "no candidate";
    case Outcome::AlreadyApplied: return "already applied";
    case Outcome::Forced: return "forced";
    }
    Q_UNREACHABLE();
}

QString contextLine(const Decision& decision) {
    QStringList parts = {decision.target.text()};
    if (decision.source.line > 0)
        parts << phrase("line %1", decision.source.line);
    const qsizetype failing = std::ranges::count(decision.findings, Status::Fail, &Finding::status);
    const qsizetype unknown = std::ranges::count(decision.findings, Status::Unknown, &Finding::status);
    if (failing > 0)
        parts << counted(failing, "criterion fails", "criteria fail");
    else if (unknown > 0)
        parts << counted(unknown, "criterion is unknown", "criteria are unknown");
    else
        parts << outcomeText(decision);
    return parts.join(" · ");
}

QString tallyText(const PassRun& run) {
    if (!run.skipped.isEmpty())
        return !run.pass->info().isLogical &&
                       std::ranges::all_of(
                           run.before.stages(),
                           [](const Stage* stage) { return stage->isGroup() || isBlank(*stage); })
                   ? "unknown"
                   : "off";
    qsizetype candidates = 0;
    qsizetype blocked = 0;
    qsizetype assumed = 0;
    qsizetype forced = 0;
    for (const Step& step : run.steps) {
        candidates += step.decision.candidate ? 1 : 0;
        blocked += step.decision.candidate && step.decision.outcome == Outcome::Blocked ? 1 : 0;
        assumed += step.decision.candidate && step.decision.wouldApply() ? 1 : 0;
        forced += step.decision.outcome == Outcome::Forced ? 1 : 0;
    }
    if (forced > 0)
        return phrase("%1 forced", forced);
    if (candidates == 0)
        return "nothing to do";
    if (assumed == candidates)
        return phrase("%1 would apply", candidates);
    if (blocked == 0 || blocked == candidates)
        return phrase(blocked == 0 ? "%1 applied" : "%1 blocked", candidates);
    return phrase("%1 of %2", candidates - blocked, candidates);
}

QStringList shuffleLines(const std::optional<ShuffleLayout>& shuffle, const QStringList& inputs,
                         const QString& secondaryKey) {
    QStringList key = {"key"};
    QStringList sort = {"Sort by key"};
    if (shuffle) {
        QStringList order;
        for (const int input : shuffle->sortOrder())
            order << inputs.value(input);
        key << "input index";
        sort << (shuffle->streamedInput == ShuffleLayout::undecided ? "by index" : order.join(" < "));
    }
    if (!secondaryKey.isEmpty()) {
        key << secondaryKey;
        sort << "by " + secondaryKey;
    }
    return {phrase("Key: (%1)", key.join(", ")), "Partition and group by key", sort.join(", then ")};
}

} // namespace pigscope
