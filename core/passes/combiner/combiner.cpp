// After a GROUP, a function such as COUNT or SUM needs only a running result. The rule splits it into Initial,
// Intermediate and Final, so that each task folds its own rows before the shuffle.

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/describe/label.h"
#include "core/passes/combiner/aggregates.h"
#include "core/passes/pipeline.h"
#include "core/passes/rule.h"
#include "core/plan/inputs.h"

namespace pigscope {
namespace {

/// The stage that receives the shuffle of a GROUP, a COGROUP or a DISTINCT.
struct GroupStage {
    GroupStage(const Plan& in, const Stage& target)
        : plan(in), stage(target), package(*packageOf(target)), inputs(shuffleInputs(in, target)),
          next(consumerOf(target.body, package)), host(&target) {
        // A LIMIT counts groups, and there are as many with a combiner as without.
        skipLimits();
        followLimitJob();
        if (next->is<ops::ForEach>() && !isDistinct())
            uses = bagUsesOf(*next);
    }

    void skipLimits() {
        while (next->is<ops::Limit>() && consumerOf(host->body, *next))
            next = consumerOf(host->body, *next);
    }

    /// On MapReduce, what follows a LIMIT is in the job that Pig adds for it.
    void followLimitJob() {
        const QList<StageId> successors = plan.successors(stage.id);
        if (stage.kind != StageKind::Job || !next->is<ops::Store>() || !next->inputs.first().is<ops::Limit>() ||
            successors.size() != 1)
            return;
        const Stage& limitJob = plan.stage(successors.first());
        if (const Operator* limit = operatorsOfKind<ops::Limit>(limitJob.body).value(0)) {
            host = &limitJob;
            next = limit;
            skipLimits();
        }
    }

    [[nodiscard]] const Sender& sender() const { return inputs.first().rearranges.first(); }
    [[nodiscard]] bool isDistinct() const {
        const auto* rearrange = sender().op->as<ops::Rearrange>();
        return rearrange && rearrange->distinct;
    }
    [[nodiscard]] QString bagName() const { return inputs.first().name(); }
    [[nodiscard]] QList<Evidence> evidence(const QList<const Operator*>& operators) const {
        return evidenceIn(host->id, operators);
    }

    const Plan& plan;
    const Stage& stage;
    const Operator& package;
    QList<ShuffleInput> inputs;
    /// What takes the groups, and the stage that it is in.
    const Operator* next;
    const Stage* host;
    std::optional<BagUses> uses;
};

QString textsOf(const QList<const Operator*>& expressions) {
    QStringList texts;
    for (const Operator* expression : expressions)
        texts << oneLine(expressionText(*expression), 60);
    texts.removeDuplicates();
    return listed(texts);
}

Finding oneGroupedInput(const GroupStage& group) {
    const QList<Evidence> evidence = {{group.stage.id, group.package}};
    if (group.inputs.size() == 1)
        return holds(phrase("Only the rows of %1 are shuffled.", group.bagName()), evidence);
    return fails(phrase("This is a COGROUP of %1, and a combiner folds just one.",
                        counted(group.inputs.size(), "input")),
                 "GROUP and aggregate each input on its own, then JOIN the results.", evidence);
}

Finding forEachFollows(const GroupStage& group) {
    if (group.isDistinct())
        return doesNotApply("DISTINCT needs none: its combiner drops repeated rows.");
    const QList<Evidence> evidence = group.evidence({group.next});
    if (group.uses)
        return holds("A ForEach takes the groups.", evidence);
    if (group.host->sharesRows && group.next == &group.host->body.first()) {
        return fails("Several statements read these groups, so the whole bags are kept for them.",
                     "Compute all the aggregates in one FOREACH, or repeat the GROUP for each reader.",
                     evidence);
    }
    if (group.next->is<ops::ValueOutput>() && group.next->inputs.first().is<ops::Limit>()) {
        return fails("Pig moved the LIMIT above the FOREACH, which is now in the next vertex.",
                     "ORDER the aggregated rows before the LIMIT, or STORE them as well.", evidence);
    }
    return fails(phrase("%1 follows the GROUP, and gets whole bags.",
                        inQuotes(label(group.plan, *group.host, *group.next))),
                 group.next->is<ops::Filter>() ? "Aggregate first, and FILTER on the result."
                                               : "Nothing to fix if the bags themselves are wanted.",
                 evidence);
}

Finding bagOnlyAggregated(const GroupStage& group) {
    if (!group.uses)
        return doesNotApply("There is no FOREACH to look at.");
    const BagUses& uses = *group.uses;
    if (!uses.others.isEmpty()) {
        const bool isNested =
            std::ranges::any_of(uses.others, [](const Operator* op) { return !op->nested.isEmpty(); });
        return fails(phrase("%1 needs the rows themselves, and a combiner would leave only partial results.",
                            textsOf(uses.others)),
                     isNested ? "Where it gives the same result, filter or compute before the GROUP."
                              : "If only the aggregates are wanted, leave the bag out of this FOREACH.",
                     group.evidence(uses.others));
    }
    if ((uses.aggregates + uses.wholeBagCalls + uses.opaqueCalls).isEmpty()) {
        return fails("The FOREACH does not use the bag, so there is nothing to fold.",
                     "To get each key once, use DISTINCT, which has a combiner.", group.evidence({group.next}));
    }
    return holds("The bag goes only into functions.", group.evidence({group.next}));
}

Finding algebraicFunctions(const GroupStage& group) {
    const BagUses uses = group.uses.value_or(BagUses());
    if (!uses.wholeBagCalls.isEmpty()) {
        const bool counts = textsOf(uses.wholeBagCalls).contains("SIZE(");
        return fails(phrase("%1 cannot be computed in parts.", textsOf(uses.wholeBagCalls)),
                     counts ? "Use COUNT_STAR in place of SIZE."
                            : "Use algebraic functions only, such as COUNT, SUM, AVG, MIN and MAX.",
                     group.evidence(uses.wholeBagCalls));
    }
    if (!uses.opaqueCalls.isEmpty()) {
        return isUnknown(
            phrase("It is not known whether %1 can be computed in parts.", textsOf(uses.opaqueCalls)),
            "If its class implements Algebraic, Pig does use a combiner here.",
            group.evidence(uses.opaqueCalls));
    }
    if (uses.aggregates.isEmpty())
        return doesNotApply("No function takes the bag.");
    return holds(phrase("%1 can be computed in parts.", textsOf(uses.aggregates)),
                 group.evidence(uses.aggregates));
}

const Checks<GroupStage>& combinerChecks() {
    static const Checks<GroupStage> checks = {
        {{"one-grouped-input", "One input", "A partial result cannot stand for the rows of several inputs."},
         oneGroupedInput},
        {{"foreach-follows-group", "A ForEach follows the GROUP", "Anything between them needs whole bags."},
         forEachFollows},
        {{"bag-only-aggregated", "The bag goes only into functions",
          "After a combiner the bag holds partial results, not rows."},
         bagOnlyAggregated},
        {{"algebraic-functions", "Every function is algebraic",
          "Any other must see all the rows of a key at once.", Forcing::Impossible, WhenUnknown::Block},
         algebraicFunctions},
    };
    return checks;
}

/// Builds the three steps from the plan before, which stays as it is.
class CombinerRewrite {
public:
    explicit CombinerRewrite(const GroupStage& group)
        : m_group(group), m_plan(group.plan), m_partials({group.package.schema.value(0)}) {
        for (const Operator* aggregate : group.uses.value_or(BagUses()).aggregates) {
            m_columns.insert(aggregate->id, static_cast<int>(m_partials.size()));
            m_partials << Field{oneLine(expressionText(*aggregate), 40), DataType::Bag};
        }
    }

    Plan run() {
        const Sender& sender = m_group.sender();
        Combiner combiner{.distinct = m_group.isDistinct()};
        if (!combiner.distinct) {
            replaceIn(sender.stage, sender.op->id, [&](Operator& op) { op = mapSide(op); });
            replaceIn(m_group.stage.id, m_group.package.id, [&](Operator& op) { op = combining(op); });
            replaceIn(m_group.host->id, m_group.next->id, [&](Operator& op) { finish(op); });
            combiner.plan = {keyed(*sender.op, fold(functions::Part::Intermediate,
                                                    cloned(combining(m_group.package), m_plan.ids())))};
            combiner.plan.first().lineage.origins = {std::exchange(combiner.plan.first().id, {})};
            assignIds(combiner.plan.first(), m_plan.ids());
        }
        if (m_group.stage.kind == StageKind::Job)
            m_plan.edit(m_group.stage.id, [&](Stage& stage) { stage.combiner = combiner; });
        else
            m_plan.connect({sender.stage, m_group.stage.id, EdgeKind::ScatterGather, combiner});
        return m_plan;
    }

private:
    void replaceIn(const StageId& id, const OperatorId& wanted, const std::function<void(Operator&)>& change) {
        m_plan.edit(id, [&](Stage& stage) {
            editOperators(stage, Reach::Rows, [&](Operator& op) {
                if (op.id == wanted) {
                    change(op);
                    assignIds(op, m_plan.ids());
                }
            });
        });
    }

    [[nodiscard]] Operator partial(int column) const {
        return {.kind = ops::Project{.columns = {column}, .names = {m_partials[column].name}},
                .type = m_partials[column].type,
                .source = m_group.next->source};
    }

    [[nodiscard]] Operator combining(Operator package) const {
        package.as<ops::Package>()->packager = ops::Packager::Combiner;
        package.schema = m_partials;
        return package;
    }

    /// A ForEach that gives the key, and a partial result for each aggregate.
    Operator fold(functions::Part step, const Operator& input) {
        Operator forEach{.kind = ops::ForEach{QList<bool>(m_partials.size(), false)},
                         .alias = m_group.next->alias,
                         .type = DataType::Bag,
                         .inputs = {input},
                         .nested = {partial(0)},
                         .schema = m_partials,
                         .source = m_group.next->source,
                         .lineage = {{m_group.next->id}}};
        for (const Operator* aggregate : m_group.uses->aggregates) {
            Pipeline arguments = step == functions::Part::Initial
                                     ? aggregate->inputs
                                     : Pipeline{partial(m_columns.value(aggregate->id))};
            for (Operator& argument : arguments)
                argument = argument.id.isEmpty() ? argument : cloned(argument, m_plan.ids());
            forEach.nested << aggregateStep(*aggregate, step, arguments);
        }
        return forEach;
    }

    /// The key has been worked out by now, and is the first column.
    [[nodiscard]] Operator keyed(Operator rearrange, const Operator& input) const {
        Operator key = partial(0);
        key.as<ops::Project>()->names = {nestedTexts(rearrange).join(", ")};
        rearrange.nested = {key};
        rearrange.inputs = {input};
        rearrange.schema = m_partials;
        return rearrange;
    }

    Operator mapSide(const Operator& rearrange) {
        const Operator groupsOfOne{.kind = ops::PreCombine{},
                                   .type = DataType::Tuple,
                                   .inputs = rearrange.inputs,
                                   .nested = rearrange.nested,
                                   .schema = m_group.package.schema,
                                   .source = rearrange.source,
                                   .lineage = {{rearrange.id}}};
        return keyed(rearrange, fold(functions::Part::Initial, groupsOfOne));
    }

    void finish(Operator& forEach) const {
        editOperators(forEach.nested, Reach::Rows, [&](Operator& op) {
            const auto* project = op.as<ops::Project>();
            if (m_columns.contains(op.id))
                op = aggregateStep(op, functions::Part::Final, {partial(m_columns.value(op.id))});
            else if (project && project->fromRelation && op.inputs.value(0).is<ops::Call>())
                op = Operator(op.inputs.first());
        });
    }

    const GroupStage& m_group;
    Plan m_plan;
    /// The key, then a bag of partial results for each aggregate.
    Schema m_partials;
    QHash<OperatorId, int> m_columns;
};

bool groupsOrDeduplicates(const Plan& plan, const Stage& stage) {
    const Operator* package = packageOf(stage);
    if (!package || !package->isPackage(ops::Packager::Plain) || stage.shufflesUnion)
        return false;
    if (!consumerOf(stage.body, *package) || shuffleInputs(plan, stage).isEmpty())
        return false;
    // A saved plan may be past union-elimination, which comes later and leaves no one edge to put a combiner
    // on.
    if (std::ranges::any_of(plan.predecessors(stage.id),
                            [&](const StageId& id) { return plan.stage(id).isGroup(); }))
        return false;
    // Pig types as a tuple the ForEach that it adds itself to a JOIN, a CROSS, an ORDER or a RANK.
    const Operator& next = *consumerOf(stage.body, *package);
    if (!next.is<ops::ForEach>())
        return true;
    const bool gathers =
        next.alias.isEmpty() && package->alias.isEmpty() && next.as<ops::ForEach>()->flattens == QList{true};
    return next.type != DataType::Tuple && (!gathers || GroupStage(plan, stage).isDistinct());
}

class CombinerPass final : public Pass {
public:
    CombinerPass()
        : Pass({"combiner", "Combiner",
                "Folds the rows of a GROUP into partial results before they are shuffled.",
                Availability::Default, Availability::Default, OnPlanText::Skipped}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(combinerChecks()); }

    [[nodiscard]] QList<StageId> targets(const Plan& plan) const override {
        QList<StageId> groups;
        for (const Stage* stage : plan.stages()) {
            if (groupsOrDeduplicates(plan, *stage))
                groups << stage->id;
        }
        return groups;
    }

    [[nodiscard]] Decision decide(const Plan& plan, const StageId& target,
                                  const PassOptions& options) const override {
        const GroupStage group(plan, plan.stage(target));
        Decision decision = judge(*this, plan, group.stage, evaluate(combinerChecks(), group), options);
        const QString alias = group.isDistinct() ? group.stage.alias : group.package.alias;
        decision.subject = alias.isEmpty() ? target.text() : alias;
        decision.source = group.package.source;
        if (group.sender().stage != target)
            decision.related = {group.sender().stage};
        // A GROUP that aggregates nothing was never meant for a combiner.
        const bool isShared = group.host->sharesRows && !group.uses;
        const bool hasCalls = std::ranges::any_of(
            operatorsOfKind<ops::Call>(group.host->body, Reach::Everything), [](const Operator* call) {
                return std::ranges::count(call->inputs, DataType::Bag, &Operator::type) > 0 ||
                       call->type == DataType::Unknown;
            });
        const bool isLimited = group.next->inputs.first().is<ops::Limit>() && !group.uses;
        decision.candidate =
            decision.rewrites() || (group.inputs.size() == 1 && (hasCalls || isShared || isLimited));
        decision.headline = phrase(group.isDistinct()    ? "DISTINCT %1 drops repeated rows before the shuffle"
                                   : decision.rewrites() ? "Group %1 is aggregated before the shuffle"
                                   : !decision.candidate ? "%1 is not a case for a combiner"
                                   : decision.assumed    ? "Group %1 may shuffle all its rows"
                                                         : "Group %1 shuffles all its rows",
                                   inQuotes(decision.subject));
        return decision;
    }

    [[nodiscard]] Plan apply(Plan plan, const Decision& decision) const override {
        const GroupStage group(plan, plan.stage(decision.target));
        return CombinerRewrite(group).run();
    }

    [[nodiscard]] std::optional<QString> switchedOff(const PassOptions& options, Engine) const override {
        return switchedOffBy(options, "pig.exec.nocombiner", true);
    }
};

} // namespace

const Pass& combiner() {
    static const CombinerPass pass;
    return pass;
}

} // namespace pigscope
