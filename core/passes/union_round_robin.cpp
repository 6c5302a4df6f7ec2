// The naive union vertex is fed by Rearranges that use the whole row as the key, and pays for a sort that it
// does not need. The rule deals the rows out over unsorted edges instead.

#include "core/passes/union_round_robin.h"

#include "core/base/wording.h"
#include "core/passes/pipeline.h"
#include "core/passes/rule.h"
#include "core/plan/inputs.h"

namespace pigscope {
namespace {

/// A vertex whose shuffle has the whole row as its key.
struct RowShuffle {
    const Stage& stage;
    QString name;
    QList<Sender> rearranges;
};

QList<Sender> shuffledTo(const Plan& plan, const Stage& stage) {
    QList<Sender> senders;
    for (const ShuffleInput& input : shuffleInputs(plan, stage))
        senders << input.rearranges;
    return senders;
}

/// The DISTINCT of a union's rows has the very shuffle that the rule takes away.
bool isDistinctOfUnion(const Plan& plan, const Stage& stage) {
    return std::ranges::any_of(plan.predecessors(stage.id), [&](const StageId& id) {
        const Stage& sender = plan.stage(id);
        const auto* rearrange = sender.shufflesUnion ? sender.body.first().as<ops::Rearrange>() : nullptr;
        return rearrange && rearrange->distinct;
    });
}

Finding noGroupingNeeded(const RowShuffle& shuffle) {
    const QList<Evidence> evidence = {{shuffle.stage.id, *packageOf(shuffle.stage)}};
    if (!shuffle.stage.shufflesUnion) {
        return fails(
            phrase("%1 is a DISTINCT: equal rows must meet in one task, or duplicates would get through.",
                   shuffle.name),
            "Nothing to fix: the sorted shuffle is needed for a correct result.", evidence);
    }
    return holds(phrase("%1 only merges %2, so any task may get any row.", shuffle.name,
                        counted(shuffle.rearranges.size(), "input")),
                 evidence);
}

const Checks<RowShuffle>& roundRobinChecks() {
    static const Checks<RowShuffle> checks = {
        {{"no-grouping-needed", "Equal rows need not meet",
          "Dealt out in turn, equal rows end up in different tasks."},
         noGroupingNeeded},
    };
    return checks;
}

class UnionRoundRobin final : public Pass {
public:
    UnionRoundRobin()
        : Pass({"union-round-robin", "Round-robin union",
                "Deals a union's rows out over unsorted edges, in place of a shuffle by the whole row.",
                Availability::Never, Availability::Default, OnPlanText::Skipped}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(roundRobinChecks()); }

    [[nodiscard]] QList<StageId> targets(const Plan& plan) const override {
        QList<StageId> vertices;
        for (const Stage* stage : plan.stages()) {
            if (packageOf(*stage) && (stage->shufflesUnion || isDistinctOfUnion(plan, *stage)))
                vertices << stage->id;
        }
        return vertices;
    }

    [[nodiscard]] Decision decide(const Plan& plan, const StageId& target,
                                  const PassOptions& options) const override {
        const Stage& stage = plan.stage(target);
        const RowShuffle shuffle{stage, stage.alias.isEmpty() ? target.text() : stage.alias,
                                 shuffledTo(plan, stage)};
        Decision decision = judge(*this, plan, stage, evaluate(roundRobinChecks(), shuffle), options);
        decision.subject = shuffle.name;
        decision.candidate = stage.shufflesUnion;
        decision.headline = phrase(decision.candidate ? "Union %1 needs no sort" : "DISTINCT %1 keeps its sort",
                                   inQuotes(shuffle.name));
        for (const Sender& sender : shuffle.rearranges)
            decision.related << sender.stage;
        if (decision.candidate) {
            decision.notes
                << "Later Pig releases hash each row instead: a retried task may see its rows in another "
                   "order, and would deal them out differently.";
        }
        return decision;
    }

    [[nodiscard]] Plan apply(Plan plan, const Decision& decision) const override {
        return withRoundRobinEdges(std::move(plan), decision.target);
    }
};

} // namespace

Plan withRoundRobinEdges(Plan plan, const StageId& unionVertex) {
    if (!plan.stage(unionVertex).shufflesUnion)
        return plan;
    const Plan before = plan;
    QList<StageId> members;
    for (const Sender& sender : shuffledTo(before, before.stage(unionVertex))) {
        if (!members.contains(sender.stage))
            members << sender.stage;
    }
    for (const StageId& member : std::as_const(members)) {
        plan.edit(member, [&](Stage& stage) {
            editOperators(stage.body, Reach::Rows, [&](Operator& op) {
                if (op.is<ops::Rearrange>() && op.writesTo.contains(unionVertex)) {
                    op.kind = ops::ValueOutput{};
                    op.type = DataType::Unknown;
                    op.nested.clear();
                }
            });
        });
        plan.connect({member, unionVertex, EdgeKind::RoundRobin});
    }
    plan.edit(unionVertex, [&](Stage& stage) {
        stage.shufflesUnion = false;
        editOperators(stage.body, Reach::Rows, [&](Operator& op) {
            if (op.inputs.isEmpty() || !op.inputs.first().is<ops::Package>())
                return;
            const Operator package = op.inputs.first();
            op = {.kind = ops::UnionInput{},
                  .id = package.id,
                  .readsFrom = members,
                  .schema = op.schema,
                  .source = package.source,
                  .lineage = {{package.id, op.id}}};
        });
    });
    return plan;
}

const Pass& unionRoundRobin() {
    static const UnionRoundRobin pass;
    return pass;
}

} // namespace pigscope
