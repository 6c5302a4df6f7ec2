#include "core/passes/rule.h"

#include "core/base/wording.h"
#include "core/facts/hidden_parts.h"

namespace pigscope {

Finding holds(QString reason, QList<Evidence> evidence) {
    return {Status::Pass, std::move(reason), {}, std::move(evidence)};
}

Finding fails(QString reason, QString fix, QList<Evidence> evidence) {
    return {Status::Fail, std::move(reason), std::move(fix), std::move(evidence)};
}

Finding isUnknown(QString reason, QString fix, QList<Evidence> evidence) {
    return {Status::Unknown, std::move(reason), std::move(fix), std::move(evidence)};
}

Finding doesNotApply(QString reason) {
    return {Status::NotApplicable, std::move(reason), {}, {}};
}

QList<Evidence> evidenceIn(const StageId& stage, const QList<const Operator*>& operators) {
    QList<Evidence> evidence;
    for (const Operator* op : operators)
        evidence << Evidence(stage, *op);
    return evidence;
}

std::optional<QString> switchedOffBy(const PassOptions& options, const QString& property, bool value) {
    const QString text = value ? "true" : "false";
    const bool isSet = options.properties.value(property).trimmed().compare(text, Qt::CaseInsensitive) == 0;
    return isSet ? std::optional(property + " is " + text) : std::nullopt;
}

std::optional<QString> switchedOffByTrue(const PassOptions& options, const QString& property, Engine engine) {
    const bool counts = engine == Engine::Tez || options.properties.value(property) == "true";
    return counts ? switchedOffBy(options, property, true) : std::nullopt;
}

bool isGoingToRun(const Pass& pass, const PassOptions& options, Engine engine) {
    const bool isSelected =
        !options.passes || options.passes->contains(&pass) || options.switchedOn.contains(&pass);
    return isSelected && !options.switchedOff.contains(&pass) && !pass.switchedOff(options, engine);
}

void editOperator(Plan& plan, const StageId& stage, const OperatorId& id,
                  const std::function<void(Operator&)>& change) {
    plan.edit(stage, [&](Stage& edited) {
        editOperators(edited, Reach::Rows, [&](Operator& op) {
            if (op.id == id) {
                change(op);
                assignIds(op, plan.ids());
            }
        });
    });
}

Decision judge(const Pass& pass, const Plan& plan, const Stage& target, QList<Finding> findings,
               const PassOptions& options) {
    Decision decision{.pass = &pass, .engine = plan.engine(), .target = target.id, .source = target.source};
    const auto any = [&](auto test) { return std::ranges::any_of(findings, test); };
    const auto stands = [&](const Finding& finding) {
        const bool forced =
            finding.criterion->forcing == Forcing::Possible && options.forced.contains(finding.criterion);
        return finding.blocks() && !forced;
    };
    decision.outcome = any(stands)             ? Outcome::Blocked
                       : any(&Finding::blocks) ? Outcome::Forced
                                               : Outcome::Applied;
    decision.assumed =
        any([](const Finding& finding) { return finding.status == Status::Unknown; }) &&
        !any([&](const Finding& finding) { return finding.status == Status::Fail && stands(finding); });
    decision.findings = std::move(findings);
    return decision;
}

std::optional<Decision> undecidable(const Pass& pass, const Plan& plan, const Stage& target) {
    const auto isHidden = [&](const StageId& id) { return isBlank(plan.stage(id)); };
    if (target.kind != StageKind::Vertex || !(hidesOperators(target) || hasHiddenSenders(plan, target) ||
                                              std::ranges::any_of(plan.successors(target.id), isHidden)))
        return std::nullopt;
    QList<Finding> findings;
    for (const Criterion* criterion : pass.criteria()) {
        findings << isUnknown("The input does not show all operators of this vertex and its neighbours.",
                              "Open the script, or the whole output of explain without -brief.", {target});
        findings.last().criterion = criterion;
    }
    Decision decision = judge(pass, plan, target, findings, {});
    decision.outcome = Outcome::Blocked;
    decision.subject = target.alias.isEmpty() ? target.id.text() : target.alias;
    decision.headline = phrase("It is unknown whether %1 can be rewritten", inQuotes(decision.subject));
    return decision;
}

} // namespace pigscope
