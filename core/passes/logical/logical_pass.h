#pragma once

#include "core/passes/logical/pig_rules.h"

namespace pigscope {

class Rewriting;

/// A rule that rewrites a script's logical plan, once for both engines.
class LogicalPass : public Pass {
public:
    LogicalPass(const QString& id, const QString& title, const QString& summary, QList<PigRule> rules)
        : Pass({.id = id,
                .title = title,
                .summary = summary,
                .onMapReduce = Availability::Default,
                .onTez = Availability::Default,
                .isLogical = true}),
          m_rules(std::move(rules)) {}

    /// The rules of Pig's that it stands for. Each can be switched off alone.
    [[nodiscard]] const QList<PigRule>& rules() const { return m_rules; }

    /// Decides on each of its targets, makes the changes, and records both.
    virtual void rewrite(Rewriting& script) const = 0;

    // A compiled plan has no statements left to decide on.
    [[nodiscard]] QList<StageId> targets(const Plan&) const final { return {}; }
    [[nodiscard]] Decision decide(const Plan&, const StageId&, const PassOptions&) const final { return {}; }
    [[nodiscard]] Plan apply(Plan plan, const Decision&) const final { return plan; }

private:
    QList<PigRule> m_rules;
};

} // namespace pigscope
