#include "tests/agreement/verdict_check.h"

#include "core/base/wording.h"
#include "core/passes/pipeline.h"
#include "tests/support/scripts.h"

namespace pigscope::test {
namespace {

Result<void> failsJust(const QList<Decision>& decisions, QStringList expected) {
    QStringList failing;
    for (const Decision& decision : decisions) {
        for (const Finding& finding : decision.findings) {
            const QString id = finding.criterion->id;
            if (finding.status != Status::Fail || expected.contains(id + '?'))
                continue;
            if (finding.reason.isEmpty() || finding.evidence.isEmpty())
                return failure({}, id + " fails with no reason or no evidence");
            failing << id;
        }
    }
    expected.removeIf([](const QString& id) { return id.endsWith('?'); });
    if (setText(failing) != setText(expected))
        return failure({}, failing.isEmpty() ? "no criterion fails" : "what fails is " + listed(failing));
    return {};
}

} // namespace

Result<void> hasVerdict(const Trace& trace, const QString& verdict) {
    const Pass* pass = findPass(verdict.section(' ', 0, 0));
    if (!pass)
        return failure({}, "there is no pass " + verdict.section(' ', 0, 0));
    const QList<Decision> decisions = decisionsOf(trace, *pass);
    QStringList outcomes;
    for (const Decision& decision : decisions)
        outcomes << toText(decision.outcome);

    const QString expected = verdict.section(' ', 1);
    if (expected == (outcomes.contains("applied") ? "applied" : "not applied"))
        return {};
    if (expected == "applied once" && outcomes == QStringList{"applied"})
        return failsJust(decisions, {});
    if (expected.startsWith("blocked by ") && setText(outcomes) == "blocked")
        return failsJust(decisions, expected.split(' ').sliced(2));
    return failure({}, phrase("expected %1, and the outcomes are [%2]", expected, outcomes.join(", ")));
}

} // namespace pigscope::test
