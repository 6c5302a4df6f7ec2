#include "core/passes/holdings.h"

#include "core/base/wording.h"
#include "core/passes/accumulator/batch_criteria.h"
#include "core/plan/vertex_groups.h"

namespace pigscope {
namespace {

/// What holds for the inputs that have no answer of their own.
struct CommonHolding {
    Holding holding;
    QString reason;
};

bool isDeduplicatedOnTheWay(const Grouping& group, const Sender& sender) {
    // Pig gives every DISTINCT job its combiner, though it prints none.
    if (group.stage.kind == StageKind::Job)
        return group.stage.combiner.distinct ||
               (group.plan.context().optimizedByPig && group.inputs.size() == 1);
    return std::ranges::any_of(routesTo(group.plan, sender.stage, group.stage.id), [&](const StageId& route) {
        return !group.plan.edge(sender.stage, route).value().combiner.isEmpty();
    });
}

std::optional<Holding> ownHolding(const Grouping& group, qsizetype input) {
    const Sender& sender = group.inputs[input].rearranges.first();
    const auto* rearrange = sender.op->as<ops::Rearrange>();
    if (rearrange && rearrange->distinct)
        return isDeduplicatedOnTheWay(group, sender) ? Holding::Combined : Holding::Streamed;
    if (std::ranges::any_of(sender.upstream, &Operator::is<ops::PreCombine>))
        return Holding::Combined;
    const std::optional<ShuffleLayout> shuffle = streamingShuffleOf(group.stage);
    return shuffle && shuffle->streamedInput == input ? std::optional(Holding::Streamed) : std::nullopt;
}

CommonHolding holdingOfGroups(const BatchedGroup& group) {
    const QList<Finding> findings = evaluate(accumulatorChecks(), group);
    if (const auto failed = std::ranges::find(findings, Status::Fail, &Finding::status);
        failed != findings.end())
        return {Holding::Whole, failed->reason};
    QStringList doubts;
    for (const Finding& finding : findings) {
        if (finding.status == Status::Unknown)
            doubts << finding.reason;
    }
    doubts.removeDuplicates();
    if (group.plan.context().optimizedByPig) {
        doubts.prepend("No operator here rules out batches, which Pig uses unless opt.accumulator is false. "
                       "Plan text does not show whether it did.");
    }
    if (doubts.isEmpty())
        return {Holding::Whole, "The accumulator would feed these bags in batches, and has not run."};
    return {Holding::Unknown, doubts.join(' ')};
}

CommonHolding holdingOfPlainPackage(const BatchedGroup& group) {
    if (const std::optional<int> batch = group.package.as<ops::Package>()->batchSize)
        return {Holding::InBatches, phrase("Its functions get at most %1 at a time.", counted(*batch, "row"))};
    if (group.isGroupStatement() && (group.inputs.size() < 2 || group.isCandidate() || !group.uses))
        return holdingOfGroups(group);
    if (group.inputs.size() < 2 || group.stage.shufflesUnion)
        return {Holding::Whole, "It collects the rows of each key before it passes them on."};
    return {Holding::Whole,
            group.plan.engine() == Engine::Tez
                ? "Apache Pig never streams a join on Tez, so all inputs' rows for a key are in memory at once."
                : "No input streams, so all inputs' rows for a key are in memory at once."};
}

CommonHolding holdingOfJoinPackage(const Stage& stage) {
    const std::optional<ShuffleLayout> shuffle = streamingShuffleOf(stage);
    return {
        Holding::Whole,
        shuffle && shuffle->streamedInput != ShuffleLayout::undecided
            ? "Each row of the streamed input meets the bags of the others, and is dropped."
            : "No input has been chosen to stream yet, so all inputs' rows for a key are in memory at once."};
}

CommonHolding commonHolding(const BatchedGroup& group) {
    if (group.isDistinct())
        return {Holding::Streamed, "Each row of a DISTINCT is its own key, so there is no bag to fill."};
    switch (group.package.as<ops::Package>()->packager) {
    case ops::Packager::Plain: return holdingOfPlainPackage(group);
    case ops::Packager::Combiner:
        return {Holding::Combined, "It gets partial results from the combiner, and no rows."};
    case ops::Packager::Join: return holdingOfJoinPackage(group.stage);
    case ops::Packager::Lite: return {Holding::Streamed, "The sorted rows pass one by one."};
    case ops::Packager::MultiQuery:
        return {Holding::Whole, "The Package of merged jobs never streams, and makes no batches."};
    case ops::Packager::Bloom: return {Holding::Combined, "It merges Bloom filters, and gets no rows."};
    }
    Q_UNREACHABLE();
}

QString oneKeyWarning(Holding holding) {
    return holding == Holding::Combined ? "There is one key, so one task finishes all the partial results."
           : holding == Holding::Whole  ? "There is one key, so one task holds the whole input."
                                        : "There is one key, so one task reads the whole input.";
}

/// The operators that start a combiner's work have the alias of the FOREACH, so this looks behind them.
std::optional<QString> nameBeforeCombiner(const Plan& plan, Sender sender) {
    const auto combined = std::ranges::find_if(sender.upstream, &Operator::is<ops::PreCombine>);
    if (combined == sender.upstream.end())
        return std::nullopt;
    sender.upstream.remove(0, combined - sender.upstream.begin());
    return aliasesOf(plan, sender).first();
}

/// Before it is made round-robin, a union's vertex takes all members as one input, with no group between.
bool isShuffleOfUnion(const Grouping& group, const ShuffleInput& input) {
    const QList<StageId> sources = group.plan.predecessors(group.stage.id);
    const auto sendsDirectly = [&](const Sender& member) { return sources.contains(member.stage); };
    const auto hasInputsName = [&](const Sender& member) {
        return aliasesOf(group.plan, member).first() == input.name();
    };
    return group.inputs.size() == 1 && std::ranges::all_of(input.rearranges, sendsDirectly) &&
           hasInputsName(input.rearranges.first()) && !std::ranges::all_of(input.rearranges, hasInputsName);
}

QString heldName(const Grouping& group, const ShuffleInput& input) {
    if (isShuffleOfUnion(group, input))
        return "the union";
    const Sender& sender = input.rearranges.first();
    const std::optional<QString> first = nameBeforeCombiner(group.plan, sender);
    // The members of an eliminated union have names of their own. Plan text does not keep the union's.
    const bool isShared = std::ranges::all_of(input.rearranges, [&](const Sender& member) {
        return nameBeforeCombiner(group.plan, member) == first;
    });
    const bool namesUnion = input.name() != aliasesOf(group.plan, sender).first();
    const QString name = isShared ? first.value_or(input.name()) : namesUnion ? input.name() : "the union";
    // Merged jobs read one relation, so each goes by its statement too.
    const bool isMerged = group.package.isPackage(ops::Packager::MultiQuery) && !sender.op->alias.isEmpty();
    return isMerged ? phrase("%1 for %2", name, sender.op->alias) : name;
}

} // namespace

QString toText(Holding holding) {
    return std::array{"combined", "streamed", "in batches", "whole", "unknown"}.at(
        static_cast<size_t>(holding));
}

QString HeldInput::text() const {
    if (holding == Holding::Streamed)
        return "streams " + name;
    return holding == Holding::Unknown ? phrase("holds %1 whole or in batches (unknown)", name)
                                       : phrase("holds %1 %2", name, holding);
}

std::optional<Holdings> holdingsOf(const Plan& plan, const Stage& stage) {
    if (!packageOf(stage))
        return std::nullopt;
    const BatchedGroup group(plan, stage);
    const CommonHolding common = commonHolding(group);
    Holdings holdings{&group.package, group.name(), {}, common.reason};
    for (qsizetype input = 0; input < group.inputs.size(); ++input)
        holdings.inputs << HeldInput{heldName(group, group.inputs[input]),
                                     ownHolding(group, input).value_or(common.holding)};
    if (holdings.inputs.isEmpty())
        holdings.inputs << HeldInput{"its input", common.holding};
    if (group.hasOneKey() && group.isGroupStatement())
        holdings.reason += ' ' + oneKeyWarning(holdings.inputs.first().holding);
    return holdings;
}

} // namespace pigscope
