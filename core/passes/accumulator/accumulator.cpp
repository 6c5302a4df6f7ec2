// A Package fills each bag before the ForEach sees any of it. Where all that the ForEach does with the bags is
// to feed them to accumulative functions, the rule hands them over a batch at a time.

#include "core/passes/accumulator/accumulator.h"

#include "core/base/wording.h"
#include "core/passes/accumulator/batch_criteria.h"
#include "core/passes/pipeline.h"

namespace pigscope {
namespace {

const QString batchSizeProperty = "pig.accumulative.batchsize";

/// Nothing where the property is no number of rows.
std::optional<int> batchSizeOf(const PassOptions& options) {
    const int size = options.properties.value(batchSizeProperty, "20000").toInt();
    return size > 0 ? std::optional(size) : std::nullopt;
}

bool makesBagsOfGroups(const Plan& plan, const Stage& stage) {
    const Operator* package = packageOf(stage);
    if (!package || package->as<ops::Package>()->batchSize)
        return false;
    if (package->isPackage(ops::Packager::MultiQuery))
        return BatchedGroup(plan, stage).isCandidate();
    return package->isPackage(ops::Packager::Plain) && Grouping(plan, stage).isGroupStatement();
}

QString accumulatorHeadline(const Decision& decision) {
    return phrase(decision.rewrites()   ? "Group %1 feeds its bags in batches"
                  : !decision.candidate ? "%1 is not a case for batches"
                  : decision.assumed    ? "Group %1 may hold each bag whole"
                                        : "Group %1 holds each bag whole",
                  inQuotes(decision.subject));
}

class Accumulator final : public Pass {
public:
    Accumulator()
        : Pass({"accumulator", "Accumulator",
                "Feeds a bag to its functions a batch at a time, so that it is never whole.",
                Availability::Default, Availability::Default, OnPlanText::Skipped}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(accumulatorChecks()); }

    [[nodiscard]] QList<StageId> targets(const Plan& plan) const override {
        QList<StageId> groups;
        for (const Stage* stage : plan.stages()) {
            if (makesBagsOfGroups(plan, *stage))
                groups << stage->id;
        }
        return groups;
    }

    [[nodiscard]] Decision decide(const Plan& plan, const StageId& target,
                                  const PassOptions& options) const override {
        const BatchedGroup group(plan, plan.stage(target));
        Decision decision = judge(*this, plan, group.stage, evaluate(accumulatorChecks(), group), options);
        decision.subject = group.name();
        decision.source = group.package.source;
        decision.candidate = decision.rewrites() || group.isCandidate();
        decision.headline = accumulatorHeadline(decision);
        decision.batchSize = batchSizeOf(options);
        if (decision.rewrites()) {
            decision.notes << phrase(
                "The Package holds at most %1 at a time, as %2 says. Pig's plan text does not show this mode.",
                counted(decision.batchSize.value_or(0), "row"), batchSizeProperty);
        }
        return decision;
    }

    [[nodiscard]] Plan apply(Plan plan, const Decision& decision) const override {
        const OperatorId package = packageOf(plan.stage(decision.target))->id;
        editOperator(plan, decision.target, package, [&](Operator& op) {
            op.as<ops::Package>()->batchSize = decision.batchSize;
            op.lineage.origins = {std::exchange(op.id, {})};
        });
        return plan;
    }

    /// On MapReduce, Pig takes any value but "true" for false.
    [[nodiscard]] std::optional<QString> switchedOff(const PassOptions& options, Engine engine) const override {
        const QString property = "opt.accumulator";
        const QString value = options.properties.value(property, "true");
        if (engine == Engine::MapReduce && value.compare("true", Qt::CaseInsensitive) != 0)
            return phrase("%1 is %2", property, oneLine(value));
        return switchedOffBy(options, property, false);
    }

    [[nodiscard]] Result<void> checkOptions(const Plan&, const PassOptions& options) const override {
        if (batchSizeOf(options))
            return {};
        return failure({}, phrase("%1 takes a number of rows above 0, not %2", batchSizeProperty,
                                  inQuotes(oneLine(options.properties.value(batchSizeProperty)))));
    }
};

} // namespace

const Pass& accumulator() {
    static const Accumulator pass;
    return pass;
}

Status feedsInBatches(const Plan& plan, const Stage& stage, const PassOptions& options) {
    const bool isText = plan.context().optimizedByPig;
    if (const Operator* package = packageOf(stage); package && package->as<ops::Package>()->batchSize)
        return Status::Pass;
    if (!makesBagsOfGroups(plan, stage) || (!isText && !isGoingToRun(accumulator(), options, plan.engine())))
        return Status::Fail;
    const Decision decision = accumulator().decide(plan, stage.id, options);
    if (!decision.rewrites() && !decision.assumed)
        return Status::Fail;
    return isText || decision.assumed ? Status::Unknown : Status::Pass;
}

} // namespace pigscope
